#!/bin/sh
# Links a test program in place of MinGW's g++, whose command is its arguments. GNU's linker takes over ten minutes for
# the unoptimised tests, and LLD a second.
set -eu
library=$(dirname "$("$1" -print-libgcc-file-name)")
sysroot=$(dirname "$1")/../x86_64-w64-mingw32/sysroot/usr
shift
for word; do
    shift
    case $word in -Wa,* | -fno-ipa-ra) ;; *) set -- "$@" "$word" ;; esac # Clang refuses GNU's options for compiling
done
exec clang++-22 --target=x86_64-w64-mingw32 --sysroot="$sysroot" -fuse-ld=lld -pthread -L"$library" "$@"
