# Builds the installers, and the command line alone, for each platform into a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # Build scripts run here, so this job's token can write nothing.
  build:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # In Debian 12, so that the programs run with its C library and with any later one.
          - { os: ubuntu-24.04, container: "rust:1.95-bookworm", name: linux-x64, bundle: deb }
          - { os: ubuntu-24.04-arm, container: "rust:1.95-bookworm", name: linux-arm64 }
          - { os: macos-15, name: macos-arm64, bundle: dmg }
          - { os: macos-15-intel, name: macos-x64, bundle: dmg }
          - { os: windows-2025, name: windows-x64, bundle: nsis, exe: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install --no-self-update --profile minimal "$RUSTUP_TOOLCHAIN"
      - name: Build the command line
        run: |
          cargo build --locked --release -p clarify-cli
          mkdir upload
          cp target/release/clarify${{ matrix.exe }} upload/clarify-${{ matrix.name }}${{ matrix.exe }}
      - if: matrix.bundle
        uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: matrix.bundle == 'deb'
        run: scripts/setup.sh run
      - name: Build the installer
        if: matrix.bundle
        run: |
          npm ci --prefix ui
          scripts/installer.sh ${{ matrix.bundle }}
          find target/release/bundle -maxdepth 2 \( -name '*.deb' -o -name '*.dmg' -o -name '*-setup.exe' \) -exec cp {} upload \;
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: upload

  draft:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: upload
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" upload/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
