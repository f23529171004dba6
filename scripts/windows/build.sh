#!/bin/sh
# Builds the libraries and build/windows/rigscope.exe, without packing them. Arguments go to CMake's configure step.
set -eu
cd "$(dirname "$0")/../.."
scripts/windows/build-libraries.sh
cmake --preset windows --log-level=WARNING "$@"
cmake --build --preset windows --parallel "$(nproc)"
