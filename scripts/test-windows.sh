#!/bin/sh
# Builds the Windows program with its tests, and runs under Wine the unit tests, the program tests that apply, and the
# conformance cases if they lie beside the checkout. Arguments choose among `unit`, `program` and `conformance`.
set -eu
cd "$(dirname "$0")/.."
scripts/install-packages.sh build test windows wine
scripts/windows/build-libraries.sh test
scripts/build-windows.sh -DRIGSCOPE_TESTS=ON -DRIGSCOPE_WERROR=ON
[ -x build/rigscope ] || scripts/build.sh # for the tests that compare the two systems

export WINEPREFIX="$PWD/build/windows/wine" WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=" WINEDEBUG=-all
export LC_ALL=C.UTF-8 # by which Wine reads the names of files

# Windows draws nothing without a window, so even the commands need a display. All of Wine shares one.
rm -f build/windows/display
Xvfb -displayfd 3 -screen 0 1400x900x24 -noreset 3>build/windows/display 2>/dev/null &
server=$!
trap 'wineserver -k; kill $server' EXIT
until [ -s build/windows/display ]; do sleep 0.1; done
DISPLAY=:$(cat build/windows/display)
export DISPLAY WINE_SCREEN="$DISPLAY"
mkdir -p "$WINEPREFIX"
wineserver --persistent
wineboot --init >/dev/null 2>&1
wine reg add 'HKCU\Volatile Environment' /v USERPROFILE /d 'C:\home' /f >/dev/null 2>&1 </dev/null # see window_driver.py
wine explorer /desktop >/dev/null 2>&1 </dev/null & # or the first command would start it, and lend it its pipes

export RIGSCOPE="$PWD/scripts/windows/rigscope-under-wine.sh"
[ $# -gt 0 ] || set -- unit program conformance
status=0
for part in "$@"; do
    case $part in
    unit) wine build/windows/tests/unit_tests.exe --gtest_brief=1 || status=1 ;;
    program) /usr/bin/python3 -B -m unittest discover -v -s tests/program || status=1 ;;
    conformance) scripts/check-conformance.sh "$RIGSCOPE" || status=1 ;;
    *)
        echo "test-windows.sh: no part is called $part; choose unit, program or conformance" >&2
        exit 2
        ;;
    esac
done
exit $status
