#!/bin/sh
# Builds and tests Rigscope against the newest Assimp, Dear ImGui, GLFW and glm, from conda-forge.
# It needs micromamba. Arguments go to ctest.
set -eu
cd "$(dirname "$0")/.."
scripts/install-packages.sh build test

libraries=$PWD/build-newer/libraries
[ -d "$libraries" ] ||
    micromamba create --yes --quiet --prefix "$libraries" --channel conda-forge \
        'assimp>=6' 'imgui>=1.92' 'glfw>=3.5' 'glm>=1.0'

# They were built with a newer C++ library than the system's, and bring it along, and GNU's iconv too.
cmake -B build-newer -G Ninja --log-level=WARNING -DRIGSCOPE_TESTS=ON -DRIGSCOPE_WERROR=ON \
    -Dassimp_ROOT="$libraries" -Dglfw3_ROOT="$libraries" -Dglm_ROOT="$libraries" -DIMGUI_ROOT="$libraries" \
    -DCMAKE_EXE_LINKER_FLAGS="-L$libraries/lib -Wl,-rpath,$libraries/lib" -DCMAKE_CXX_STANDARD_LIBRARIES=-liconv
cmake --build build-newer --parallel "$(nproc)"
ctest --test-dir build-newer --output-on-failure --parallel "$(nproc)" --exclude-regex 'install|packages' "$@"
