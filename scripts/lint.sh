#!/bin/sh
# Checks the format of all code and runs its linters. Arguments name the layers for clang-tidy; the default is all.
set -eu
cd "$(dirname "$0")/.."
scripts/install-packages.sh build test lint

files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

files '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run -Werror
if git grep -nw thread_local -- src ':!src/os'; then
    echo "Use os::per_thread in place of thread_local; its header says why." >&2
    exit 1
fi
files '*.sh' '*.bash' .ci/run | xargs -0 shellcheck
files '*.py' | xargs -0 /usr/bin/flake8
files 'scripts/*.py' 'bench/*.py' | xargs -0 /usr/bin/mypy --strict --ignore-missing-imports --cache-dir build/mypy

# clang-tidy spends much of its time in library headers, so it gets each layer as one source. Its analyzer follows
# the included sources only if the path holds this word.
tree=build/UnifiedSource
cmake --fresh -B $tree -G Ninja --log-level=WARNING -DRIGSCOPE_TESTS=ON -DRIGSCOPE_BENCHMARKS=ON \
    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 >/dev/null
cmake --build $tree --target rigscope_glad >/dev/null
# The analyzer spends the path budget of a function on our code, and not on the inside of the standard library.
analyzer_config=mode=shallow,c++-stdlib-inlining=false,max-nodes=25000
[ $# -gt 0 ] || set -- ''
for layer in "$@"; do
    find $tree -path "*$layer.dir/Unity/*.cxx" -printf '%s %p\n'
done | sort -rn | cut -d ' ' -f 2 |
    xargs -n 1 -P "$(nproc)" clang-tidy-22 -p $tree --quiet --config-file=.clang-tidy \
        --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg=$analyzer_config
includes=$(find $tree/layers -mindepth 1 -maxdepth 1 -printf ' -I%p')
# shellcheck disable=SC2086 # One word a folder.
clang-tidy-22 --quiet examples/*/*.cpp tests/fuzz/main.cpp -- -std=c++23 -Iinclude $includes
echo "Lint passed."
