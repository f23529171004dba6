#!/bin/sh
# For a machine with a GPU: prints the frame time of a crowd of animated dudes, and compares the GPU's pictures with
# those of Mesa's software renderer. Usage: gpu.sh MODELS [COPIES]   with MODELS as docs/performance.md describes it.
set -eu
root=$(dirname "$0")/..
"$root/scripts/install-packages.sh" build test
"$root/scripts/build.sh" -DRIGSCOPE_BENCHMARKS=ON -DRIGSCOPE_TESTS=OFF >&2
/usr/bin/python3 -B "$root/bench/gpu.py" "$@"
