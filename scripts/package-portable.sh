#!/bin/sh
# Packs the program with its libraries and fonts, as rigscope-VERSION-linux-ARCHITECTURE.tar.xz.
# Usage: package-portable.sh [BUILD_DIRECTORY [OUTPUT_DIRECTORY]]   both default to the checkout's build/.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
build_directory=$(realpath "${1:-$checkout/build}")
output_directory=$(realpath "${2:-$build_directory}")
cd "$checkout"
scripts/install-packages.sh portable

name=$("$build_directory/rigscope" --version | tr ' ' -)-linux-$(uname -m)
work=$output_directory/portable
root=$work/$name
rm -rf "$work"
mkdir -p "$root/lib/fallback" "$root/lib/runtime" "$root/lib/wayland" "$root/licences" "$root/share/rigscope/fonts"
cmake --install "$build_directory" --component program --strip --prefix "$root" >/dev/null
install assets/desktop/portable.sh "$root/rigscope"
cp "$build_directory"/runtime/* "$root/lib/runtime"
cp assets/desktop/gcc-runtime.txt "$root/licences"

copy_licence() {
    cp -L "/usr/share/doc/$1/copyright" "$root/licences/$1.txt"
}

# copy_from_package PATH_OR_PATTERN DIRECTORY: copies a file of a Debian package, and that package's licence.
copy_from_package() {
    match=$(dpkg-query -S "$1" | head -n 1)
    cp -L "${match#*: }" "$2"
    copy_licence "${match%%:*}"
}

for font in /usr/share/fonts/opentype/inter/Inter-Regular.otf /usr/share/fonts/opentype/inter/Inter-SemiBold.otf \
    /usr/share/fonts/truetype/fork-awesome/forkawesome-webfont.ttf; do
    copy_from_package "$font" "$root/share/rigscope/fonts"
done
for package in libcli11-dev libglm-dev libimgui-dev nlohmann-json3-dev python3-glad; do # compiled in
    copy_licence $package
done

# Debian's GLFW serves X11 or Wayland, never both. The second is only unpacked, since installing it removes the first.
(cd "$work" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download libglfw3-wayland && dpkg-deb -x libglfw3-wayland_*.deb wayland)
cp -L "$work"/wayland/usr/lib/*/libglfw.so.3 "$root/lib/wayland"

# Each library comes from its Debian package, even where the loader prefers another copy, such as the compiler's.
for soname in $(ldd "$build_directory/rigscope" "$root/lib/wayland/libglfw.so.3" | awk '$2 == "=>" { print $1 }' | sort -u); do
    case $soname in
    libc.so* | libm.so* | libstdc++* | libgcc_s*) continue ;;
    libEGL* | libGL* | libX* | libxcb* | libwayland* | libffi* | libbsd* | libmd.* | libz.* | \
        libzstd* | liblzma* | libfontconfig* | libfreetype* | libexpat* | libpng* | libbrotli*)
        directory=$root/lib/fallback
        ;;
    *) directory=$root/lib ;;
    esac
    copy_from_package "*/lib/$(uname -m)-linux-gnu/$soname" "$directory"
done
# shellcheck disable=SC2016 # The loader expands $ORIGIN.
patchelf --set-rpath '$ORIGIN/../lib' "$root/bin/rigscope" "$root"/lib/*.so*

tar -C "$work" --owner=0 --group=0 -cJf "$output_directory/$name.tar.xz" "$name"
echo "$output_directory/$name.tar.xz"
