#!/bin/sh
# Installs the MinGW cross compiler into build/mingw, unless it is there. Debian 12's is GCC 12, which has neither
# <format> nor <print>, so this is the newest one on conda-forge.
set -eu
cd "$(dirname "$0")/../.."
prefix=$PWD/build/mingw

[ ! -e "$prefix/installed" ] || exit 0
if ! command -v micromamba >/dev/null; then
    echo "install-compiler.sh: micromamba is not on PATH. It is needed to install the Windows cross compiler." >&2
    exit 1
fi
echo "Installing the Windows cross compiler"
rm -rf "$prefix"
micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge 'gxx_impl_win-64>=15'
touch "$prefix/installed"
