name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup override set 1.95.0
      - run: .ci/release
      - name: Run the archive and the wheel, whose version must be the tag's
        run: |
          tar -xzf target/dist/*.tar.gz -C target
          folder=target/knight-verify-${GITHUB_REF_NAME#v}-$(rustc --print host-tuple)
          "$folder/verify" sweep --strict --baseline tests/baselines/classic.baseline
          python -m pip install target/dist/*.whl pytest numpy
          python -m pytest crates/python/tests
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: target/dist

  attach:
    needs: build
    # A platform whose build or tests failed uploads nothing, and does not hold back the others.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag
        env:
          GH_TOKEN: ${{ github.token }}
