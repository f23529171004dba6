#!/bin/sh
# On Debian 12, makes every download in build/downloads, with their checksums. The version is that in CMakeLists.txt.
set -eu
cd "$(dirname "$0")/.."
scripts/install-packages.sh build portable
scripts/build.sh -DRIGSCOPE_TESTS=OFF # the tests turn assertions on
version=$(build/rigscope --version | cut -d ' ' -f 2)

cpack --config build/CPackConfig.cmake -B build
scripts/package-portable.sh
scripts/build-windows.sh -DRIGSCOPE_TESTS=OFF

rm -rf build/downloads
mkdir build/downloads
cp build/rigscope_"$version"_*.deb build/rigscope-"$version"-linux-*.tar.xz \
    build/windows/rigscope-"$version"-windows-x64.zip build/downloads
cp build/windows/rigscope-"$version"-windows-x64.exe build/downloads/rigscope-"$version"-windows-x64-setup.exe
cd build/downloads
sha256sum rigscope* | tee SHA256SUMS
