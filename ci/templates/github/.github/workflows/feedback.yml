name: Feedback

on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: feedback-${{ github.ref }}
  cancel-in-progress: true

jobs:
  feedback:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/gauntlet
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: gauntlet-results/report.yaml
