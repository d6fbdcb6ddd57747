# Builds the installers and the command line for each platform, into a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  test:
    uses: ./.github/workflows/test.yml

  draft:
    needs: test
    runs-on: ubuntu-24.04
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
          # In Debian 12, so that the .deb runs with its C library and with any later one.
          - { os: ubuntu-24.04, container: "rust:1-bookworm", name: linux-x64, bundle: deb }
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
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: runner.os != 'Linux'
        run: rustup update stable --no-self-update
      - if: runner.os == 'Linux'
        run: scripts/setup.sh run && apt-get install -y gh
      - run: npm ci --prefix ui
      - run: scripts/installer.sh ${{ matrix.bundle }}
      - name: Upload
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir upload
          find target/release/bundle -maxdepth 2 \( -name '*.deb' -o -name '*.dmg' -o -name '*-setup.exe' \) -exec cp {} upload \;
          cp target/release/clarify${{ matrix.exe }} upload/clarify-${{ matrix.name }}${{ matrix.exe }}
          gh release upload "$GITHUB_REF_NAME" upload/* --repo "$GITHUB_REPOSITORY"
