name: Feedback

on: [push, workflow_dispatch]

permissions:
  contents: read

concurrency:
  group: feedback-${{ github.ref }}
  cancel-in-progress: true

jobs:
  feedback:
    # A fixed release, so that the compilers do not change in the middle of a course.
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/gauntlet
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: report
          path: gauntlet-results/report.yaml
