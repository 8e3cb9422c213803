name: Verify

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  verify:
    # A fixed release, so that the compilers do not change in the middle of a course.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./.github/actions/gauntlet
        with:
          arguments: verify --assignment assignment.yaml
