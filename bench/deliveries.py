"""Files as studios deliver them: many takes, morphs, parts and 4K textures. MODELS/heavy/grow.py makes them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

from measuring import DUDE, MODELS, PROGRAM, TOOLS, Cost, compare, cost_of, row


class Kind(NamedTuple):
    usual_size: int
    extension: str = ".fbx"
    has_clips: bool = True


KINDS = {"keyed": Kind(8), "takes": Kind(20), "gtakes": Kind(20, ".glb"), "morphs": Kind(100), "bones": Kind(1000),
         "long": Kind(60), "bvh": Kind(60, ".bvh"), "tex": Kind(3, has_clips=False),
         "parts": Kind(5000, has_clips=False), "mats": Kind(5000, has_clips=False),
         "gparts": Kind(5000, ".glb", False), "oparts": Kind(5000, ".obj", False)}
COMMANDS = ("info", "pose", "render", "check", "diff", "export")


def grow(folder: Path, kind: str, size: int) -> Path:
    model = folder / f"{kind}-{size}" / f"{kind}{KINDS[kind].extension}"
    model.parent.mkdir(exist_ok=True)
    subprocess.run([sys.executable, MODELS / "heavy/grow.py", kind, str(size), model], check=True)
    return model


def exported_megabytes(folder: Path, *arguments: Any) -> float:
    cost_of([PROGRAM, "export", *arguments, "-o", folder / "exported.glb"])
    return (folder / "exported.glb").stat().st_size / 2**20


def measure_deliveries(folder: Path) -> None:
    keyed = grow(folder, "keyed", 80)
    compare("`pose` of the last of 80 keyed takes, against Assimp",
            [PROGRAM, "pose", keyed, "--clip-index", 79, "--time", 5.1], [TOOLS / "assimp_read", keyed])

    textured = grow(folder, "tex", 30)
    for command in ("pose", "info", "render"):
        cost = cost_of([PROGRAM, command, textured, *(["-o", folder / "picture.png"] if command == "render" else [])])
        row(f"`{command}` with 30 4K textures", f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB", "", "")

    morphs = grow(folder, "morphs", 200)
    many, few = (exported_megabytes(folder, DUDE, "--clip-index", 0, "--copies", count) for count in (100, 10))
    for name, ours, other in (("The glb of 200 morphs, against its source", exported_megabytes(folder, morphs),
                               morphs.stat().st_size / 2**20),
                              ("The glb of 100 walking dudes, against 10", many, few)):
        row(name, f"{ours:.1f} MB", f"{other:.1f} MB", f"{ours / other:.2f}")


def cost_of_command(command: str, model: Path, has_clips: bool) -> Cost:
    """The quickest of up to three runs, or as many as begin within 4 s. A file that it writes counts as printed."""
    output = model.with_name("output.png" if command == "render" else "output.glb")
    arguments: list[Any] = [model, model] if command == "diff" else [model]
    if command in ("pose", "render") and has_clips:
        arguments += ["--clip-index", 0, "--time", 0.55]
    if command in ("render", "export"):
        arguments += ["-o", output]
    costs: list[Cost] = []
    while len(costs) < 3 and sum(cost.seconds for cost in costs) < 4:
        costs.append(cost_of([PROGRAM, command, *arguments]))
    cost = min(costs)
    return cost._replace(printed_bytes=output.stat().st_size) if output in arguments else cost


def measure_scaling(folder: Path) -> None:
    """A row gives the command that grows most. Standard error gets them all. RIGSCOPE_KINDS may choose some kinds."""
    for name in os.environ.get("RIGSCOPE_KINDS", " ".join(KINDS)).split():
        kind = KINDS[name]
        small, large = (grow(folder, name, factor * kind.usual_size) for factor in (1, 10))
        costs = {command: (cost_of_command(command, large, kind.has_clips),
                           cost_of_command(command, small, kind.has_clips)) for command in COMMANDS}
        growth = {command: [more / max(less, 1e-3) for more, less in zip(*pair)] for command, pair in costs.items()}
        for command, (more, _) in costs.items():
            print(f"{name} {command}: {more.seconds:.2f} s, {more.megabytes:.0f} MB, {more.printed_bytes} bytes; grew",
                  *(f"{ratio:.1f}" for ratio in growth[command]), file=sys.stderr)
        slowest = max(COMMANDS, key=lambda command: growth[command][0])
        time, memory, output = (max(ratios[part] for ratios in growth.values()) for part in range(3))
        row(f"`{name}` {10 * kind.usual_size:,}, against a tenth: `{slowest}`",
            *(f"{cost.seconds:.2f} s" for cost in costs[slowest]),
            f"{time:.1f}; memory {memory:.1f}; output {output:.1f}")
        for model in (small, large):
            shutil.rmtree(model.parent)
