#!/bin/sh
# Installs what is missing to `run` Clarify, to `test` it, or to test it for `windows`. On Debian and its relatives it does so
# itself; elsewhere it names what to install.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }
at_least() { [ "$(printf '%s\n%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }
has_node() { has npm && at_least "$(node --version | tr -d v)" 20.19; }
missing=""
lacks() { missing="$missing
  - $1"; }

# Debian 12's own Node.js is too old for Vite, so the official build goes into .tools/.
install_node() {
  name=node-v22.22.0-linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  mkdir -p .tools/node
  curl --proto '=https' -sSf "https://nodejs.org/dist/v22.22.0/$name.tar.gz" | tar -xz -C .tools/node --strip-components 1
}

packages="build-essential pkg-config curl ca-certificates libwebkit2gtk-4.1-dev libxdo-dev librsvg2-dev
  libayatana-appindicator3-dev fonts-inter fonts-noto-cjk fonts-dejavu-core"
[ "$1" = test ] && packages="$packages webkit2gtk-driver chromium chromium-driver xvfb xauth xdotool procps dbus faketime git openssh-client"

[ "$1" = windows ] && packages="build-essential curl ca-certificates wine wine64 gcc-mingw-w64-x86-64-posix"

if has apt-get; then
  wanted=""
  for package in $packages; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || wanted="$wanted $package"
  done
  if [ -n "$wanted" ]; then
    [ "$(id -u)" = 0 ] && as_root="" || as_root=sudo
    $as_root apt-get update
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $wanted
  fi
  has cargo || curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path || true
  has_node || install_node || true
elif [ "$(uname)" = Linux ]; then
  pkg-config --exists webkit2gtk-4.1 2>/dev/null || lacks "a C compiler, pkg-config, and the development files of WebKitGTK 4.1"
  for program in WebKitWebDriver chromedriver Xvfb xdotool dbus-daemon faketime git ssh-keygen; do
    [ "$1" != test ] || has $program || lacks "$program"
  done
elif [ "$(uname)" = Darwin ]; then
  xcode-select -p >/dev/null 2>&1 || lacks "Apple's command line tools: xcode-select --install"
fi

if has rustup && has rustc && [ "$1" = test ]; then
  { cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1 || rustup component add clippy rustfmt
fi
if has cargo && [ "$1" = test ]; then
  cargo nextest --version >/dev/null 2>&1 || cargo install --locked cargo-nextest@0.9.143
fi
{ has cargo && at_least "$(rustc --version | cut -d ' ' -f 2)" 1.95; } || lacks "Rust 1.95 or later: https://rustup.rs"
has_node || lacks "Node.js 20.19 or later, with npm: https://nodejs.org"

[ -z "$missing" ] || { echo "Please install:$missing" >&2; exit 1; }
