#!/bin/sh
# Runs the tests under ASan and UBSan. Arguments go to ctest.
set -eu
cd "$(dirname "$0")/.."
scripts/build-sanitized.sh
ctest --preset sanitizers --parallel "$(nproc)" "$@"
