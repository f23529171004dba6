"""The window's frame time while the camera is dragged round the tank, against that of the first release."""

import importlib
import math
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from Xlib import X, display
from Xlib.ext import xtest

from measuring import PROGRAM, ROOT, TANK, row

FIRST_RELEASE = "f75517b"


def first_release() -> Path:
    """It is built once, from this repository's history."""
    source = ROOT / "build/first-release"
    if not (source / "build/rigscope").exists():
        source.mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", FIRST_RELEASE])
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
        subprocess.run([source / "scripts/install-packages.sh", "build"], check=True, stdout=subprocess.DEVNULL)
        subprocess.run([source / "scripts/build.sh"], check=True, stdout=subprocess.DEVNULL)
    return source / "build/rigscope"


def milliseconds_a_frame(window: Any, screen_name: str) -> float:
    """The pointer goes round a circle far more often than frames are drawn, so that each one shows another view."""
    first_camera = window.rewound(TANK.name)["camera"]
    start_x, start_y = window.point("viewport", 0.2, 0.2)
    window.xdotool(*window.move_to((start_x, start_y)))
    time.sleep(0.5)
    server = display.Display(screen_name)
    pointer = server.screen().root.query_pointer()
    xtest.fake_input(server, X.ButtonPress, 1)

    def frames_in(seconds: float) -> int:
        frames, end = window.state["frames_drawn"], time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            xtest.fake_input(server, X.MotionNotify, x=round(pointer.root_x + 150 + 150 * math.sin(2 * now)),
                             y=round(pointer.root_y + 20 * math.cos(2 * now)))
            server.sync()
            time.sleep(0.008)
        return int(window.state["frames_drawn"] - frames)

    frames_in(1)
    milliseconds = 1000 * math.pi / frames_in(math.pi)
    xtest.fake_input(server, X.ButtonRelease, 1)
    server.sync()  # or the button may stay down, and the next window miss its press
    server.close()
    if window.state["camera"] == first_camera:
        raise RuntimeError("the drag did not turn the camera, so the frames were idle ones")
    return milliseconds


def measure_orbit(folder: Path) -> None:
    driver: Any = importlib.import_module("window_driver")
    times: dict[Path, list[float]] = {PROGRAM: [], first_release(): []}
    screen = driver.Screen()
    try:
        for program in 3 * list(times):
            driver.PROGRAM = program
            window = driver.Window(screen, folder, TANK)
            try:
                times[program].append(milliseconds_a_frame(window, screen.name))
            finally:
                window.close()
    finally:
        driver.PROGRAM = PROGRAM
        screen.close()
    ours, first = (statistics.median(side) for side in times.values())
    row(f"A frame while orbiting the tank, against commit {FIRST_RELEASE}", f"{ours:.1f} ms", f"{first:.1f} ms",
        f"{ours / first:.2f}")
