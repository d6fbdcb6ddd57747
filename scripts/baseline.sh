#!/bin/sh
# Builds tests/baseline against the core of the first release, in target/released.
set -eu
mkdir -p target/released
git archive 8e4e40d | tar -x -C target/released
cp -Rp tests/baseline target/released/tests/
cd target/released
sed 's|^members = \[|&"tests/baseline", |' Cargo.toml > Cargo.new && mv Cargo.new Cargo.toml
cargo build --release --target-dir target -p clarify-baseline
