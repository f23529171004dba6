#!/bin/sh
# Runs the conformance cases on a program. They are other people's models, so they live beside the checkout.
# Usage: check-conformance.sh PROGRAM
set -eu
cases=$(dirname "$0")/../../shared/conformance
if [ ! -x "$cases/run" ]; then
    echo "There is no $cases/run, so the conformance cases were not run."
    exit 0
fi
"$cases/run" "$1" basic fbx6 fbx7 fbx-curves x xsi gltf
"$cases/traits" "$1" gltf others
"$cases/looks" "$1"
"$cases/retarget" "$1"
"$cases/run" "$1" basic --importer assimp
