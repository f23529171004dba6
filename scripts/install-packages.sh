#!/bin/sh
# Installs the Debian packages that are missing, with sudo when not root.
# Usage: install-packages.sh GROUP...   where a group is one of those below.
set -eu

packages_of() {
    case "$1" in
    build)
        echo build-essential ninja-build pkg-config python3-glad \
            libassimp-dev libglfw3-dev libglm-dev libimgui-dev \
            libegl-dev libegl-mesa0 libgl1 libgl1-mesa-dri libglx-mesa0 \
            libcli11-dev nlohmann-json3-dev libutf8proc-dev \
            libstb-dev libsquish-dev libtiff-dev libwebp-dev libdeflate-dev zlib1g-dev \
            libgif-dev libdraco-dev libmeshoptimizer-dev libtbb-dev libhwy-dev libpugixml-dev \
            libfontconfig-dev fonts-inter fonts-fork-awesome
        ;;
    test)
        echo libgtest-dev libgmock-dev librapidcheck-dev glslang-tools mono-mcs ffmpeg \
            xvfb xdotool x11-xkb-utils python3-xlib python3-pil python3-numpy git dpkg-dev file patchelf xz-utils
        ;;
    lint) echo git clang-format-22 clang-tidy-22 shellcheck flake8 mypy python3-numpy ;;
    windows) echo mingw-w64-common libutfcpp-dev dpkg-dev nsis ;;
    wine) echo wine wine64 clang-22 lld-22 ;;
    portable) echo dpkg-dev file patchelf xz-utils ;;
    sanitizers) echo clang-22 libclang-rt-22-dev lld-22 llvm-22 ;;
    bench) echo f3d time ;;
    *)
        echo "install-packages.sh: no group is called $1" >&2
        exit 2
        ;;
    esac
}

if ! command -v dpkg-query >/dev/null; then
    echo "This is not a Debian system: install the libraries in third_party/README.md yourself." >&2
    exit 0
fi

missing=
for group in "$@"; do
    packages=$(packages_of "$group")
    for package in $packages; do
        if ! dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$'; then
            missing="$missing $package"
        fi
    done
done
[ -n "$missing" ] || exit 0

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

echo "Installing:$missing"
as_root apt-get update -qq
# shellcheck disable=SC2086 # One word a package.
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
