"""What the benchmarks share: where things are, how a command is timed, and the rows of the table."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = ROOT / "build/rigscope"
TOOLS = ROOT / "build/bench"
MODELS = Path(sys.argv[1]).resolve()
TANK = MODELS / "xna/tank-7300-bin-digitalrune/tank.fbx"
DUDE = MODELS / "xna/dude-7500-bin/dude.fbx"


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    printed_bytes: int = 0


def cost_of(command: list[Any], environment: dict[str, str] | None = None) -> Cost:
    """GNU time gives the peak of the largest process. Asked from here, that would include Python's own."""
    with tempfile.TemporaryFile() as printed:
        start = time.perf_counter()
        done = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, command)], env=os.environ | (environment or {}),
                              stdout=printed, stderr=subprocess.PIPE)
        seconds = time.perf_counter() - start
        if done.returncode not in (0, 1):  # 1 is for findings and differences
            raise RuntimeError(f"{command} failed: {done.stderr.decode()}")
        return Cost(seconds, int(done.stderr.split()[-1]) / 1024, os.fstat(printed.fileno()).st_size)


def compare(name: str, ours: list[Any], other: list[Any], rounds: int = 11, **environment: str) -> None:
    """Medians of runs that take turns, after one each to warm the caches."""
    runs = [(cost_of(ours, environment), cost_of(other, environment)) for _ in range(rounds + 1)][1:]
    a, b = (Cost(statistics.median(run[side].seconds for run in runs),
                 statistics.median(run[side].megabytes for run in runs)) for side in (0, 1))
    row(name, f"{a.seconds:.3f} s, {a.megabytes:.0f} MB", f"{b.seconds:.3f} s, {b.megabytes:.0f} MB",
        f"{a.seconds / b.seconds:.2f}; memory {a.megabytes / b.megabytes:.2f}")


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def tool(name: str, *arguments: Any) -> list[Any]:
    return [json.loads(line) for line in subprocess.check_output([TOOLS / name, *map(str, arguments)]).splitlines()]
