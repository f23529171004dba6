#!/bin/sh
# On Debian 12, builds build/windows/rigscope.exe, and beside it a portable zip and an installer.
# Arguments go to CMake's configure step. The first run also builds the libraries.
set -eu
cd "$(dirname "$0")/.."
scripts/install-packages.sh build windows
scripts/windows/build.sh "$@"
cpack --config build/windows/CPackConfig.cmake -B build/windows
