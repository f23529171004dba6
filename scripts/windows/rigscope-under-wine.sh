#!/bin/sh
# Stands in for build/rigscope in scripts/test-windows.sh, which has set Wine up.
# Debian's Wine has no preloader, so a heap at a random address can take one that Wine needs, and then nothing starts.
DISPLAY=$WINE_SCREEN exec setarch --addr-no-randomize wine "${WINE_PROGRAM:-$(dirname "$0")/../../build/windows/rigscope.exe}" "$@"
