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
    # The image pins Rust, and with it clippy. Its Debian 12 has the old toolchains, where the runner
    # itself has current ones. --init reaps the processes that the tests kill.
    container:
      image: rust:1.95.0-bookworm
      options: --init
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run quick, .ci/run, .ci/platforms, .ci/platforms windows]
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        if: matrix.script != '.ci/run quick'
      - run: rustup component add rustfmt clippy
      - run: ${{ matrix.script }}
