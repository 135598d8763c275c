name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.script }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run quick, .ci/run, .ci/platforms]
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.script != '.ci/run quick'
      - run: ${{ matrix.script }}
