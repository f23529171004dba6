"""Makes the manual's pictures from the built program: /usr/bin/python3 scripts/make_pictures.py"""

import importlib
import sys
import tempfile
from pathlib import Path
from typing import Any

from PIL import ImageGrab

ROOT = Path(__file__).resolve().parents[1]
SAMPLES = ROOT / "assets/samples"


def show_tank(window: Any) -> None:
    window.click("bone.9")


def show_layers(window: Any) -> None:
    window.click("tab.Clips")


def show_drivers(window: Any) -> None:
    window.click("tab.Drivers")


def show_keys(window: Any) -> None:
    window.click("tab.Keys")
    window.click("key.10.3")


RECOIL = ["--new-clip", "Recoil", "--key", "0:canon_geo=x:0", "--key", "3:canon_geo=x:-18", "--key", "20:canon_geo=x:0",
          "--key", "0:tank_geo=x:0", "--key", "5:tank_geo=x:-3", "--key", "24:tank_geo=x:0", "--event", "3:fire"]

PICTURES = {
    "window": (show_tank, ["tank.fbx", "--frame", "12", "--rotate", "turret_geo=y:-20", "--rotate", "canon_geo=x:-14"]),
    "layers": (show_layers, ["robot.fbx", "--clip", "Stride", "--layer", "Greet", "--frame", "22"]),
    "keys": (show_keys, ["tank.fbx", *RECOIL, "--frame", "3"]),
    "column": (show_drivers, ["column.rigscope", "--time", "2"]),
}


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.append(str(ROOT / "tests/program"))
    driver = importlib.import_module("window_driver")
    screen = driver.Screen("1360x820")
    try:
        for name, (arrange, (file, *options)) in PICTURES.items():
            with tempfile.TemporaryDirectory() as home:
                window = driver.Window(screen, Path(home), SAMPLES / file, *options)
                try:
                    window.loaded(".fbx")
                    arrange(window)
                    window.act(*window.move_to((700, 5)))
                    picture = ImageGrab.grab(xdisplay=screen.name)
                    picture.save(ROOT / f"docs/pictures/{name}.jpg", quality=90, subsampling=0)
                finally:
                    window.close()
    finally:
        screen.close()


if __name__ == "__main__":
    main()
