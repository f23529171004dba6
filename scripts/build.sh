#!/bin/sh
# Builds build/rigscope in Release. Arguments go to CMake's configure step.
set -eu
cd "$(dirname "$0")/.."

if ! command -v cmake >/dev/null; then
    echo "build.sh: cmake is not on PATH. Rigscope requires CMake 4.4 and GCC 16." >&2
    exit 1
fi
# An older CMake cannot read the presets, and would not say which version is required.
cmake -P cmake/cmake_version.cmake

# An existing build directory keeps its settings.
[ -f build/CMakeCache.txt ] || set -- --preset release "$@"
cmake -B build -DCMAKE_BUILD_TYPE=Release --log-level=WARNING "$@"
cmake --build build --parallel "$(nproc)"
