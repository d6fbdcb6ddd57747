#!/bin/sh
# Builds the core, the workspace and the command line for Windows, and runs their tests under Wine.
# Its arguments go to each test program.
set -eu
target=x86_64-pc-windows-gnu
rustup target add $target

WINEPREFIX=$(realpath -m "${CARGO_TARGET_DIR:-target}/wine")
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -e "$random" ]; then
  mkdir -p "$WINEPREFIX"
  wineboot -i
  wine winecfg -v win10
  # Rust takes its random numbers from a library that Wine 8 lacks.
  [ -e "$random" ] || x86_64-w64-mingw32-gcc -shared -o "$random" -x c - -ladvapi32 <<'SOURCE'
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }
SOURCE
fi

# Wine has no git. The workflows run those tests on Windows itself.
CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine cargo test --locked --target $target --no-fail-fast \
  -p clarify-core -p clarify-workspace -p clarify-cli -- --skip branches:: --skip _git "$@"
