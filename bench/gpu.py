"""The renderer on a GPU, against the software renderer that the tests use. Start it with bench/gpu.sh."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops

from measuring import DUDE, PROGRAM, ROOT, TANK, TOOLS

PICTURES = ROOT / "build/gpu-pictures"
# Only Mesa is asked, and only for its software renderer.
SOFTWARE = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/usr/share/glvnd/egl_vendor.d/50_mesa.json",
            "LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}
DRIVERS: list[dict[str, str]] = [{}, SOFTWARE]
WALKING = [DUDE, "--clip-index", 0, "--time", 0.5]
SUBJECTS: dict[str, list[Any]] = {
    "tank": [TANK], "dude": WALKING, "crowd": [*WALKING, "--copies", 100], "wires": [*WALKING, "--wireframe"],
    "skeleton": [*WALKING, "--skeleton"], "transparent": [TANK, "--transparent"],
    **{scene.stem: [scene] for scene in sorted((ROOT / "assets/samples").glob("*.rigscope"))}}
# Drivers differ in where their samples lie and in how they filter, so edges and fine textures may differ a little.
NOTICEABLE_LEVELS = 32
MOST_NOTICEABLE_SHARE = 0.01


def output_of(command: list[Any], environment: dict[str, str]) -> str:
    return subprocess.check_output(list(map(str, command)), env=os.environ | environment, text=True)


def frames_of(copies: int, seconds: int, environment: dict[str, str]) -> Any:
    return json.loads(output_of([TOOLS / "frames", DUDE, copies, seconds], environment))


def noticeable_share(first: Path, second: Path) -> float:
    """Of the pixels, by their most different channel."""
    largest, *others = ImageChops.difference(Image.open(first).convert("RGBA"),
                                             Image.open(second).convert("RGBA")).split()
    for channel in others:
        largest = ImageChops.lighter(largest, channel)
    counts = largest.histogram()
    return float(sum(counts[NOTICEABLE_LEVELS:]) / sum(counts))


def main() -> int:
    driver, software = (frames_of(1, 0, environment)["driver"] for environment in DRIVERS)
    if not software.startswith("llvmpipe"):
        sys.exit(f"gpu.sh: the software renderer could not be chosen; the driver stayed {software}")
    print(f"The driver is {driver}.")
    if driver == software:
        print("That is the software renderer, so no GPU is measured, and its pictures are compared with themselves.")

    PICTURES.mkdir(exist_ok=True)
    failures = 0
    for name, arguments in SUBJECTS.items():
        pictures = PICTURES / f"{name}-gpu.png", PICTURES / f"{name}-software.png"
        for picture, environment in zip(pictures, DRIVERS):
            output_of([PROGRAM, "render", *arguments, "-o", picture], environment)
        share = noticeable_share(*pictures)
        failures += share > MOST_NOTICEABLE_SHARE
        print(f"{name}: {share:.2%} of the pixels differ{', too many' if share > MOST_NOTICEABLE_SHARE else ''}")
    print(f"The pictures are in {PICTURES}.", flush=True)

    copies = int(sys.argv[2]) if len(sys.argv) > 2 else 10_000
    crowd = frames_of(copies, 5, {})
    print(f"{copies:,} animated dudes at 1280x720: {crowd['frame_ms']:.1f} ms a frame, of which "
          f"{crowd['posing_ms']:.1f} is posing; {crowd['triangles']:,} triangles with their shadows; "
          f"the median of {crowd['frames']} frames.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
