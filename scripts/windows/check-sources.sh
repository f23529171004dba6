#!/bin/sh
# Compiles the sources that only Windows uses, with warnings as errors, and runs clang-tidy on them.
# It needs none of the libraries built, since it links nothing: Debian's own headers stand in for theirs.
set -eu
cd "$(dirname "$0")/../.."
scripts/install-packages.sh build test lint
scripts/windows/install-compiler.sh
compiler=build/mingw/bin/x86_64-w64-mingw32-g++

work=build/windows-sources
mkdir -p $work/include
for headers in glm GLFW gtest gmock; do
    ln -sfn /usr/include/$headers $work/include/$headers
done
definitions=$(sed -n 's/^add_compile_definitions(\(.*\))$/ \1/p' cmake/windows.cmake | sed 's/ / -D/g')
flags="-std=c++23 -Isrc -Itests/unit -isystem $work/include $definitions"
library=$(dirname "$($compiler -print-libgcc-file-name)")/include/c++

check() {
    # shellcheck disable=SC2086 # One word a flag.
    $compiler $flags -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow \
        -Wno-missing-field-initializers -Werror "$1"
    # MinGW's own constants end in a small L, and clang-tidy cannot tell that they are not ours.
    # shellcheck disable=SC2086
    clang-tidy-22 --quiet --config-file=.clang-tidy --checks=-readability-uppercase-literal-suffix "$1" -- \
        --target=x86_64-w64-mingw32 --sysroot=build/mingw/x86_64-w64-mingw32/sysroot/usr $flags \
        -isystem "$library" -isystem "$library/x86_64-w64-mingw32"
}

# The headers take most of the time, so the sources are read as one.
printf '#include "../../%s"\n' src/*/windows/*.cpp src/console_main.cpp >$work/program.cpp
printf '#include "../../%s"\n' tests/unit/*/windows/*.cpp tests/windows/*.cpp >$work/tests.cpp
check $work/program.cpp
check $work/tests.cpp
echo "The Windows sources compile."
