#!/bin/sh
# Builds the program and its tests with ASan and UBSan, in build-sanitized.
set -eu
cd "$(dirname "$0")/.."
scripts/install-packages.sh build test sanitizers
cmake --preset sanitizers --log-level=WARNING
cmake --build --preset sanitizers --parallel "$(nproc)"
