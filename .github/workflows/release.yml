# Builds the installers and the command line for each platform, into a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  draft:
    runs-on: ubuntu-22.04
    steps:
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  build:
    needs: draft
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x64, bundle: deb }
          - { os: macos-15, name: macos-arm64, bundle: dmg }
          - { os: macos-15-intel, name: macos-x64, bundle: dmg }
          - { os: windows-2022, name: windows-x64, bundle: nsis, exe: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup update stable --no-self-update
      - if: runner.os == 'Linux'
        run: scripts/setup.sh run
      - run: npm ci --prefix ui
      - run: cargo test --locked -p clarify-core
      - run: cargo build --locked --release -p clarify-cli
      - run: ui/node_modules/.bin/tauri build --bundles ${{ matrix.bundle }} -- --locked
      - name: Upload
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir upload
          find target/release/bundle -maxdepth 2 \( -name '*.deb' -o -name '*.dmg' -o -name '*-setup.exe' \) -exec cp {} upload \;
          cp target/release/clarify${{ matrix.exe }} upload/clarify-${{ matrix.name }}${{ matrix.exe }}
          gh release upload "$GITHUB_REF_NAME" upload/*
