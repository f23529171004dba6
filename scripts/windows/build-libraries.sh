#!/bin/sh
# Builds the libraries for Windows from Debian's source packages, into build/windows/libraries/prefix.
# Usage: build-libraries.sh [test]   where "test" adds those that only the tests need.
# A library that is built is not built again; remove the folder to start anew.
set -eu
cd "$(dirname "$0")/../.."
scripts/windows/install-compiler.sh
root=$PWD
work=$root/build/windows/libraries
prefix=$work/prefix
mkdir -p "$work/apt/parts" "$work/apt/lists/partial" "$work/sources" "$work/done" "$prefix/licences"
cd "$work"

# apt, with lists of its own, so that the system's stay as they are and no root is needed.
with_source_lists() {
    program=$1
    shift
    "$program" -o Dir::Etc::SourceList="$work/apt/sources.list" -o Dir::Etc::SourceParts="$work/apt/parts" \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

# The sources of the system's Debian archives, and of the next release for what has left the mirror.
update_source_lists() {
    [ -z "${lists_are_current:-}" ] || return 0
    # shellcheck disable=SC2016 # apt expands these.
    apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Origin: Debian' 'Component: main' 'Identifier: Packages' |
        sort -u | sed 's/\(.*\) bookworm$/&\n\1 trixie/' |
        sed 's|.*|deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] & main|' >apt/sources.list
    with_source_lists apt-get -qq update
    lists_are_current=yes
}

# The versions of a source package to try: this release's, the newest first, and then the next release's.
versions_of() {
    with_source_lists apt-cache madison "$1" | grep ' Sources$' >apt/versions
    { grep -v trixie apt/versions || true; grep trixie apt/versions || true; } | cut -d '|' -f 2
}

# Unpacks a source package as sources/NAME, and keeps its licence.
fetch() {
    [ ! -d "sources/$1" ] || return 0
    update_source_lists
    for version in $(versions_of "$1"); do
        rm -rf download
        mkdir download
        if (cd download && with_source_lists apt-get -qq source --only-source --download-only "$1=$version" >log 2>&1); then
            echo "Fetched $1 $version"
            dpkg-source --no-check --no-copy -x download/*.dsc download/unpacked >/dev/null
            cp download/unpacked/debian/copyright "$prefix/licences/$1.txt"
            mv download/unpacked "sources/$1"
            return 0
        fi
    done
    echo "build-libraries.sh: no version of Debian's source package $1 could be fetched" >&2
    exit 1
}

# build_folder NAME FOLDER [CMAKE_ARGUMENT...]
build_folder() {
    name=$1
    folder=$2
    shift 2
    [ ! -e "done/$name" ] || return 0
    echo "Building $name for Windows"
    # CMake 4 refuses the policy versions that the older libraries ask for.
    if ! {
        cmake -S "$folder" -B "objects/$name" -G Ninja --toolchain "$root/cmake/mingw.cmake" \
            -DRIGSCOPE_WINDOWS_PREFIX="$prefix" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG' \
            -DCMAKE_POLICY_VERSION_MINIMUM=3.5 -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES="$root/cmake/ccache.cmake" \
            -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@" &&
            cmake --build "objects/$name" --parallel "$(nproc)" --target install
    } >"$name.log" 2>&1; then
        tail -n 40 "$name.log" >&2
        echo "build-libraries.sh: $name did not build; $work/$name.log says more" >&2
        exit 1
    fi
    touch "done/$name"
}

# build SOURCE_PACKAGE [CMAKE_ARGUMENT...]
build() {
    package=$1
    shift
    fetch "$package"
    build_folder "$package" "sources/$package" "$@"
}

# Libraries that need no building are copied, since /usr/include must not be on the cross compiler's path.
for package in libglm-dev nlohmann-json3-dev libcli11-dev libstb-dev libutfcpp-dev; do
    dpkg-query -L $package | sed -n 's,^/usr/\(include/[^/]*\|share/cmake/[^/]*\)$,\1,p' |
        (cd /usr && xargs cp -RLu --preserve=timestamps --parents -t "$prefix")
    cp -L /usr/share/doc/$package/copyright "$prefix/licences/${package%-dev}.txt"
done
cp -L /usr/share/doc/mingw-w64-common/copyright "$prefix/licences/mingw-w64.txt"
cp -L "$root/build/mingw/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION" "$prefix/licences/gcc-runtime.txt"
cp -L /usr/share/doc/python3-glad/copyright "$prefix/licences/glad.txt"
cp -L /usr/share/doc/fonts-inter/copyright "$prefix/licences/inter.txt"
cp -L /usr/share/doc/fonts-fork-awesome/copyright "$prefix/licences/fork-awesome.txt"

for package in giflib imgui libdeflate minizip zlib; do
    fetch $package
done
build_folder plain "$root/third_party/windows" -DSOURCES="$work/sources"
build glfw3 -DGLFW_BUILD_EXAMPLES=OFF -DGLFW_BUILD_TESTS=OFF -DGLFW_BUILD_DOCS=OFF
build utf8proc
build pugixml
build meshoptimizer
build libsquish -DBUILD_SQUISH_WITH_OPENMP=OFF
build highway -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF
build onetbb -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF -DTBB_ENABLE_IPO=OFF
build libwebp -DWEBP_BUILD_ANIM_UTILS=OFF -DWEBP_BUILD_CWEBP=OFF -DWEBP_BUILD_DWEBP=OFF -DWEBP_BUILD_GIF2WEBP=OFF \
    -DWEBP_BUILD_IMG2WEBP=OFF -DWEBP_BUILD_VWEBP=OFF -DWEBP_BUILD_WEBPINFO=OFF -DWEBP_BUILD_WEBPMUX=OFF \
    -DWEBP_BUILD_LIBWEBPMUX=OFF -DWEBP_BUILD_EXTRAS=OFF
build libjpeg-turbo -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_SIMD=OFF
build tiff -Dtiff-tools=OFF -Dtiff-tests=OFF -Dtiff-contrib=OFF -Dtiff-docs=OFF -Dcxx=OFF -Dlibdeflate=OFF -Dwebp=OFF
# Draco, Assimp and RapidCheck rely on <cstdint>, which libstdc++'s other headers no longer include.
build draco -DDRACO_JS_GLUE=OFF -DDRACO_TESTS=OFF -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG -include cstdint'
# Rigscope writes no file through Assimp. Its own copy of pugixml gets another namespace than the one that we link.
build assimp -DASSIMP_NO_EXPORT=ON -DASSIMP_BUILD_TESTS=OFF -DASSIMP_BUILD_ASSIMP_TOOLS=OFF -DASSIMP_BUILD_ZLIB=OFF \
    -DASSIMP_WARNINGS_AS_ERRORS=OFF -DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES="$prefix/include" \
    -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG -Dpugi=assimp_pugi -include cstdint'

if [ "${1:-}" = test ]; then
    build googletest -DCMAKE_CXX_STANDARD=23
    build rapidcheck -DRC_ENABLE_GTEST=ON -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG -include cstdint'
    rm -f "$prefix/licences/googletest.txt" "$prefix/licences/rapidcheck.txt"
fi
