"""Regenerates assets/samples/. Run as: blender -b --python scripts/samples/make_samples.py"""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent


def main() -> None:
    # Blender does not put a script's folder on the module path.
    sys.path.insert(0, str(HERE))
    sys.dont_write_bytecode = True
    import bpy
    import door
    import golem
    import robot
    import tank
    import terrain
    from write_fbx import write_fbx
    from write_png import write_png
    from write_x import write_x

    bpy.ops.wm.read_factory_settings(use_empty=True)
    folder = HERE.parents[1] / "assets" / "samples"
    folder.mkdir(parents=True, exist_ok=True)
    model, images = tank.build()
    for name, image in (images | terrain.build()).items():
        write_png(folder / name, image)
    write_fbx(folder / "tank.fbx", model)
    write_x(folder / "tank.x", model)
    write_fbx(folder / "robot.fbx", robot.build())
    write_fbx(folder / "door.fbx", door.build())
    write_fbx(folder / "golem.fbx", golem.build())


if __name__ == "__main__":
    main()
