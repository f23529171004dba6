#!/bin/sh
# Fuzzes one parser with libFuzzer, under ASan and UBSan.
# Usage: fuzz.sh fbx|gltf|xsi|x|bvh|dae|iqm|md5|smd|md2|pmx|dds|bmp|takes|scene|script [SECONDS [FOLDER_OF_SEEDS...]]
# An input that fails is left in build-fuzz/. Once its fault is mended, make its smallest form a unit test.
set -eu
cd "$(dirname "$0")/.."
parser=$1
seconds=${2:-600}
shift $(($# < 2 ? 1 : 2))

scripts/install-packages.sh build test sanitizers
cmake --preset sanitizers -B build-fuzz --log-level=WARNING \
    -DCMAKE_CXX_FLAGS="-O1 -fsanitize=fuzzer-no-link" \
    -DRIGSCOPE_PROGRAM=OFF -DRIGSCOPE_TESTS=OFF -DRIGSCOPE_FUZZER=ON >/dev/null
cmake --build build-fuzz --target fuzzer

corpus=build-fuzz/corpus/$parser
mkdir -p "$corpus"
cp tests/data/*."$parser" "$corpus" 2>/dev/null || true
[ "$parser" != scene ] || cp tests/data/*.rigscope assets/samples/*.rigscope "$corpus"
[ "$parser" != md5 ] || cp tests/data/*.md5* "$corpus"
[ "$parser" != takes ] || cp assets/samples/*.def "$corpus"
RIGSCOPE_FUZZ=$parser build-fuzz/tests/fuzz/fuzzer -max_total_time="$seconds" -timeout=25 -max_len=40000 \
    -rss_limit_mb=4096 -artifact_prefix="build-fuzz/$parser-" "$corpus" "$@"
