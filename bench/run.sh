#!/bin/sh
# Builds and runs the benchmarks.
# Usage: run.sh MODELS [import|render|sampling|retargeting|crowds|editing|rest|orbit|leaks|growth|deliveries|scaling...]
# MODELS is a folder with heavy/ and xna/, as docs/performance.md describes it.
set -eu
root=$(dirname "$0")/..
"$root/scripts/install-packages.sh" build test bench
"$root/scripts/build.sh" -DRIGSCOPE_BENCHMARKS=ON -DRIGSCOPE_TESTS=OFF >&2 # the tests turn assertions on
/usr/bin/python3 -B "$root/bench/run.py" "$@"
