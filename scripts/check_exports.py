#!/usr/bin/python3
"""Exports each animated model, reads it back, and lists those that pose differently without a warning.

The exit status is 1 if there is one. Folders named heavy are left out.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import Any, Sequence

EXTENSIONS = {".fbx", ".x", ".xsi", ".gltf", ".glb", ".vrm", ".dae", ".bvh"}
TOLERANCE = 1e-3  # of the model's size
SHARES_OF_A_CLIP = (0.137, 0.5, 0.861)
# The words of the warnings that say why a pose will differ.
EXCUSES = ("sheared", "dual-quaternion", "binds a bone in two poses", "too long to follow")
# For each up axis, where x, y and z of an upright model lie: the axis, and its sign.
UPRIGHT = {"+y": ((0, 1), (1, 1), (2, 1)), "-y": ((0, -1), (1, -1), (2, 1)), "+z": ((0, 1), (2, 1), (1, -1)),
           "-z": ((0, -1), (2, -1), (1, -1)), "+x": ((1, -1), (0, 1), (2, 1)), "-x": ((1, 1), (0, -1), (2, 1))}

Point = tuple[float, ...]


class Refused(Exception):
    """The program ended with an error."""


def run(program: Path, *arguments: object) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, errors="replace")
    if done.returncode not in (0, 1):
        raise Refused(done.stderr.strip() or f"status {done.returncode}")
    return done


def run_json(program: Path, *arguments: object) -> Any:
    return json.loads(run(program, *arguments, "--json").stdout)


def upright_points(numbers: Sequence[float], info: Any) -> set[Point]:
    """In metres, with y up."""
    unit = info["meters_per_unit"]
    return {tuple(numbers[i + axis] * sign * unit for axis, sign in UPRIGHT[info["up"]])
            for i in range(0, len(numbers), 3)}


def outline(pose: Any, info: Any, only_visible: bool) -> set[Point]:
    """The vertices, and the bones' origins."""
    numbers = [x for mesh in pose["meshes"] if mesh["visible"] or not only_visible for x in mesh["positions"]]
    return upright_points(numbers + [x for bone in pose["bones"] for x in bone["world"][12:15]], info)


def count_strays(points: set[Point], others: set[Point], reach: float) -> int:
    """How many of the points have none of the others within reach. A writer may reorder and split vertices."""
    cells: dict[tuple[int, ...], list[Point]] = {}
    for other in others:
        cells.setdefault(tuple(math.floor(x / reach) for x in other), []).append(other)

    def has_neighbour(point: Point) -> bool:
        around = product(*((cell, cell - 1, cell + 1) for cell in (math.floor(x / reach) for x in point)))
        return any(math.dist(point, other) <= reach for cell in around for other in cells.get(cell, ()))

    return sum(not has_neighbour(point) for point in points)


def pose_faults(program: Path, source: Path, info: Any, copy: Path, most_clips: int) -> list[str]:
    copy_info = run_json(program, "info", copy)
    if len(copy_info["clips"]) != len(info["clips"]):
        return [f"it has {len(copy_info['clips'])} clips in place of {len(info['clips'])}"]
    faults = []
    for index, clip in list(enumerate(info["clips"]))[::math.ceil(len(info["clips"]) / most_clips)]:
        if not math.isclose(copy_info["clips"][index]["frame_rate"], clip["frame_rate"], rel_tol=1e-4):
            faults.append(f"clip '{clip['name']}' has another frame rate")
        times = [word for share in SHARES_OF_A_CLIP for word in ("--time", share * clip["duration"])]
        wanted, found = (run_json(program, "pose", path, "--clip-index", index, "--vertices", *times)["poses"]
                         for path in (source, copy))
        for want, have in zip(wanted, found):
            points = outline(want, info, only_visible=True)
            size = math.hypot(*(max(axis) - min(axis) for axis in zip(*points))) or 1
            if strays := count_strays(points, outline(have, copy_info, only_visible=False), TOLERANCE * size):
                faults.append(f"clip '{clip['name']}' has {strays} points over 0.1% off at {want['time']:.3f} s")
                break
    return faults


def motion_faults(program: Path, source: Path, copy: Path) -> list[str]:
    """`diff` compares numbers, so it can judge only a copy that has its source's axes and unit."""
    differences = run_json(program, "diff", source, copy)["differences"]
    if any(difference["kind"] == "axes" for difference in differences):
        return []
    return [difference["message"] for difference in differences if difference["kind"] == "motion"]


def is_excused(fault: str, warnings: str) -> bool:
    if fault.endswith("has another frame rate"):
        return "one frame rate" in warnings
    if fault.endswith(("is now shown", "is now hidden")):
        return "cannot hide" in warnings
    return any(words in warnings for words in EXCUSES)


def check(source: Path, options: argparse.Namespace) -> list[tuple[str, str]]:
    """A verdict and its reason for each format; nothing for a model without clips."""
    try:
        info = run_json(options.program, "info", source)
    except Refused as error:
        return [("unreadable", str(error))]
    verdicts = []
    for extension in options.formats.split(",") if info["clips"] else ():
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / f"copy.{extension}"
            try:
                warnings = run(options.program, "export", source, "-o", copy).stderr
                faults = pose_faults(options.program, source, info, copy, options.clips)
                faults += motion_faults(options.program, source, copy)
            except Refused as error:
                warnings, faults = "", [str(error)]
        verdict = "good" if not faults else "warned" if all(is_excused(one, warnings) for one in faults) else "WRONG"
        verdicts.append((verdict, f"{source} as {extension}: {'; '.join(faults[:3])}"))
    return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path, help="files, or folders of them")
    parser.add_argument("--program", type=Path, default=Path(__file__).resolve().parents[1] / "build/rigscope")
    parser.add_argument("--formats", default="glb,fbx")
    parser.add_argument("--clips", type=int, default=8, help="the most of a model whose vertices are compared")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many models to check at once")
    options = parser.parse_args()
    sources = [path for given in options.models for path in (sorted(given.rglob("*")) if given.is_dir() else [given])
               if path.suffix.lower() in EXTENSIONS and "heavy" not in path.relative_to(given).parts]

    counts = dict.fromkeys(("good", "warned", "WRONG", "unreadable"), 0)
    with ThreadPoolExecutor(options.jobs) as pool:
        for verdicts in pool.map(lambda source: check(source, options), sources):
            for verdict, reason in verdicts:
                counts[verdict] += 1
                if verdict != "good":
                    print(f"{verdict}: {reason}", flush=True)
    print(", ".join(f"{count} {verdict.lower()}" for verdict, count in counts.items()))
    return 1 if counts["WRONG"] else 0


if __name__ == "__main__":
    sys.exit(main())
