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

# Wine has no git, and resolves no path of over 260 characters. It also closes no descriptor of a
# locked file, so fifty waiting agents use up its own.
# The workflows run those tests on Windows itself.
for name in branches:: disputes:: publishing:: receipts:: sharing:: teamwork:: _git another_clone \
  another_branch_lowers committing_lowers subfolder_and_a_worktree the_projects_files can_be_committed \
  far_down fifty_agents; do
  set -- --skip "$name" "$@"
done
# At random addresses, Debian's Wine now and then fails to start a program.
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER='setarch -R wine'
cargo test --locked --target $target --no-fail-fast \
  -p clarify-core -p clarify-workspace -p clarify-cli -- "$@"
