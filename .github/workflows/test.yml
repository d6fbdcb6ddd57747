name: Test

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

env:
  # Warnings are denied, so a new release's lints must not come by themselves.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install --no-self-update --profile default "$RUSTUP_TOOLCHAIN"
        shell: bash
      - run: .ci/run

  # The gate that this repository ships, on a repository where nothing is asked.
  action:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: ./
        with:
          folder: scripts

  # All but the real window, which only Linux has a driver for.
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install --no-self-update --profile default "$RUSTUP_TOOLCHAIN"
        shell: bash
      - run: cargo test --locked --no-fail-fast -p clarify-core -p clarify-workspace -p clarify-cli
      - run: cargo clippy --locked -p clarify-desktop -p clarify-cli -- -D warnings
