name: CI

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: ${{ matrix.script }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # ci/packages names Debian 12's packages.
    container: buildpack-deps:bookworm
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, ci/toolchains, ci/package]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install micromamba, for the tools that Debian lacks
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Run the script
        env:
          SCRIPT: ${{ matrix.script }}
        run: |
          git config --global --add safe.directory "$PWD"
          "$SCRIPT"
      - if: matrix.script == 'ci/package'
        uses: actions/upload-artifact@v6
        with:
          name: packages
          path: dist/
