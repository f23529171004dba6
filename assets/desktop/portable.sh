#!/bin/sh
# Starts the Rigscope of a portable archive, from wherever that was unpacked. A link to this file serves too.
here=$(dirname "$(readlink -f "$0")")
program=$here/bin/rigscope
library_path=${WAYLAND_DISPLAY:+$here/lib/wayland:}${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}

# An OpenGL driver needs the libraries of its own system, or newer ones. So the C++ runtime in lib/runtime is used only
# if the system's is too old, and the X11 and EGL libraries in lib/fallback only if the system lacks one.
for bundled in "" "$here/lib/runtime:" "$here/lib/fallback:" "$here/lib/runtime:$here/lib/fallback:"; do
    LD_LIBRARY_PATH=$bundled$library_path
    export LD_LIBRARY_PATH="${LD_LIBRARY_PATH%:}"
    "$program" --version >/dev/null 2>&1 && break
done
exec "$program" "$@"
