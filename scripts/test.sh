#!/bin/sh
# Installs what is missing, builds Rigscope and runs its tests. Arguments go to ctest, as in `test.sh -R Fbx`.
set -eu
cd "$(dirname "$0")/.."

scripts/install-packages.sh build test
scripts/build.sh -DRIGSCOPE_TESTS=ON -DRIGSCOPE_WERROR=ON
ctest --test-dir build --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
