"""Measures Rigscope against its peers, and prints the table of docs/performance.md. Start it with bench/run.sh."""

import importlib
import math
import sys
import tempfile
import time
from pathlib import Path

from deliveries import measure_deliveries, measure_scaling
from measuring import DUDE, MODELS, PROGRAM, ROOT, TANK, TOOLS, compare, cost_of, row, tool
from orbiting import measure_orbit


def measure_import(folder: Path) -> None:
    for name in ("hero.fbx", "heavy.fbx"):
        model = MODELS / "heavy" / name
        compare(f"`info` {name}, against Assimp", [PROGRAM, "info", model], [TOOLS / "assimp_read", model], 21)
    glb = folder / "heavy.glb"
    cost_of([PROGRAM, "export", MODELS / "heavy/heavy.fbx", "-o", glb])
    compare("`info` heavy.fbx as a glb, against Assimp", [PROGRAM, "info", glb], [TOOLS / "assimp_read", glb], 21)


def measure_render(folder: Path) -> None:
    screen = importlib.import_module("window_driver").Screen()
    try:
        for model in (TANK, DUDE):
            compare(f"`render` {model.name}, against f3d", [PROGRAM, "render", model, "-o", folder / "ours.png"],
                    ["f3d", model, f"--output={folder}/f3d.png", "--resolution=1280,720", "--dry-run"],
                    DISPLAY=screen.name)
    finally:
        screen.close()


def measure_sampling(_: Path) -> None:
    for result in tool("sampling"):
        what = "The same with pivots and Maya's inheritance" if result["maya"] else "Sample and pose"
        row(f"{what}, {result['order']}, against a plain loop", f"{result['ours']:.2f} µs",
            f"{result['plain']:.2f} µs", f"{result['ours'] / result['plain']:.3f}")


def measure_retargeting(folder: Path) -> None:
    for result in tool("retargeting", folder):
        row(f"Fitting 10 s to 100 bones, against importing them as {result['format']}", f"{result['fit_ms']:.1f} ms",
            f"{result['import_ms']:.1f} ms", f"{result['fit_ms'] / result['import_ms']:.2f}")


def measure_crowds(_: Path) -> None:
    for model, copies in ((TANK, 1000), (DUDE, 200)):
        [many], [one] = tool("crowd", model, copies), tool("crowd", model, 1)
        row(f"{copies} of {model.name}, against one",
            *(f"{side['draw_calls']} draw calls, {side['allocations']} allocations" for side in (many, one)),
            f"{many['draw_calls'] / one['draw_calls']:.2f}")
        row("Posing them on all cores, against one", f"{many['all_threads_ms']:.3f} ms",
            f"{many['one_thread_ms']:.3f} ms", f"{many['all_threads_ms'] / many['one_thread_ms']:.2f}")


def measure_editing(_: Path) -> None:
    door = ROOT / "assets/samples/door.fbx"

    def best(copies: int, undo_steps: int) -> dict[str, float]:
        """Whole runs differ by a third, so the best of several counts."""
        runs = [tool("editing", door, copies, undo_steps)[0] for _ in range(7)]
        return {name: min(run[name] for run in runs) for name in runs[0]}

    worked, fresh, many = best(1000, 300), best(1000, 1), best(10_000, 1)
    for name, ours, other in (("Reloading 1,000 instances with 300 undo steps, against one", worked["reload_ms"],
                               fresh["reload_ms"]),
                              ("Turning a bone among 10,000 instances, against a tenth", many["edit_ms"],
                               fresh["edit_ms"])):
        row(name, f"{ours:.2f} ms", f"{other:.2f} ms", f"{ours / other:.2f}")


def measure_rest(folder: Path) -> None:
    driver = importlib.import_module("window_driver")
    screen = driver.Screen()
    window = driver.Window(screen, folder, TANK)

    def busy_seconds() -> float:
        tasks = Path(f"/proc/{window.process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9

    try:
        window.rewound(TANK.name)
        time.sleep(2)
        frames, busy = window.state["frames_drawn"], busy_seconds()
        time.sleep(10)
        row("The window at rest for 10 s", f"{window.state['frames_drawn'] - frames} redraws, "
            f"{10 * (busy_seconds() - busy):.2f}% of a core", "", "")
    finally:
        window.close()
        screen.close()


def measure_leaks(folder: Path) -> None:
    """A few models, in turn. The driver frees memory late, so each side is the least of three rounds' ends."""
    driver = importlib.import_module("window_driver")
    models = [TANK, DUDE, *sorted(path for path in (ROOT / "assets/samples").iterdir()
                                  if path.suffix in (".fbx", ".x", ".xsi"))]
    screen = driver.Screen()
    window = driver.Window(screen, folder)
    closed = []
    try:
        for _ in range(6 + math.ceil(200 / len(models))):
            for model in models:
                window.drop(model)
                window.loaded(model.name)
                state = window.menu("File", "file.close")
            closed.append(state)
    finally:
        window.close()
        screen.close()
    after, before = (min(side, key=lambda state: int(state["heap_bytes"])) for side in (closed[-3:], closed[:3]))
    row("After opening and closing 200 models, against before",
        *(f"{side['gl_objects']} GL objects, {side['heap_bytes'] / 2**20:.2f} MB of heap" for side in (after, before)),
        f"{after['heap_bytes'] / before['heap_bytes']:.3f}")


def measure_growth(folder: Path) -> None:
    chain_fbx = importlib.import_module("generated_fbx").chain_fbx
    pose = [PROGRAM, "pose", "--clip-index", 0, "--time", 0.5]
    for what, usual in (("triangles", 100_000), ("bones", 10_000), ("keys", 3_000)):
        (folder / "small.fbx").write_text(chain_fbx(**{"bones": 100} | {what: usual}))
        (folder / "large.fbx").write_text(chain_fbx(**{"bones": 100} | {what: 10 * usual}))
        compare(f"`pose` of {10 * usual:,} {what}, against a tenth", [*pose, folder / "large.fbx"],
                [*pose, folder / "small.fbx"], 5)
    render = [PROGRAM, "render", ROOT / "assets/samples/robot.fbx", "-o", folder / "crowd.png", "--copies"]
    compare("`render` of 1,000 instances, against a tenth", [*render, 1000], [*render, 100], 3)


def main() -> None:
    sys.path.append(str(ROOT / "tests/program"))
    row("What", "Rigscope", "Peer or baseline", "Ratio")
    print("|---|---|---|---|")
    for measure in (measure_import, measure_render, measure_sampling, measure_retargeting, measure_crowds,
                    measure_editing, measure_rest, measure_orbit, measure_leaks, measure_growth, measure_deliveries,
                    measure_scaling):
        if len(sys.argv) == 2 or measure.__name__.removeprefix("measure_") in sys.argv[2:]:
            with tempfile.TemporaryDirectory() as folder:
                measure(Path(folder))


if __name__ == "__main__":
    main()
