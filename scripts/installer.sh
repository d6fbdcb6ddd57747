#!/bin/sh
# Builds this system's installer, with both programs in it: `deb`, `dmg` or `nsis`.
set -eu
cargo build --locked --release -p clarify-cli
# Tauri takes a second program only under its platform's name.
host=$(rustc --print host-tuple)
case $host in *windows*) end=.exe ;; *) end="" ;; esac
mkdir -p target/bundled
cp "${CARGO_TARGET_DIR:-target}/release/clarify$end" "target/bundled/clarify-$host$end"
ui/node_modules/.bin/tauri build --bundles "$1" --config src-tauri/installer.conf.json -- --locked -p clarify-desktop
