#!/bin/sh
# Installs what is missing, builds Rigscope and opens its window: on the given files, or else on the sample tank.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)

"$root/scripts/install-packages.sh" build
"$root/scripts/build.sh"
[ $# -gt 0 ] || set -- "$root/assets/samples/tank.fbx"
exec "$root/build/rigscope" "$@"
