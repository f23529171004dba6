"""A door with all of its movements in one take, as Maya exports them. door.takes.def cuts it."""

from model import Clip, Material, Model
from rigid import part
from shapes import ball, box, rod

STONE, WOOD, IRON, BRASS = range(4)
MATERIALS = [Material("stone", (0.56, 0.55, 0.52), 0.05), Material("wood", (0.55, 0.33, 0.17), 0.12),
             Material("iron", (0.2, 0.21, 0.23), 0.5), Material("brass", (0.85, 0.66, 0.25), 0.8)]
FRAMES = 120


def _take() -> Clip:
    clip = Clip("Take 001", FRAMES)

    def eased(*keys: tuple[int, float]) -> list[tuple[float, float]]:
        return [(frame / FRAMES, value) for frame, value in keys]

    clip.rotations["leaf"] = clip.track(y=clip.eased(*eased(
        (8, 0), (30, -100), (40, -94), (50, -98), (60, -100), (84, 0))))
    clip.rotations["handle"] = clip.track(z=clip.eased(*eased((0, 0), (7, 50), (12, 50), (20, 0))))
    clip.rotations["knocker"] = clip.track(x=clip.eased(*eased(
        (90, 0), (98, -60), (102, 0), (110, -60), (114, 0))))
    return clip


def build() -> Model:
    posts = [box(0.26 + 0.06 * (row % 2), 0.42, 0.34, STONE, 0.025).at(side * (0.66 + 0.03 * (row % 2)),
                                                                       0.21 + 0.42 * row, 0)
             for side in (-1, 1) for row in range(5)]
    planks = [box(0.205, 2.06, 0.06, WOOD, 0.01).at(0.21 * column, 1.05, 0.1) for column in range(-2, 3)]
    straps = [piece for y in (0.4, 1.75) for piece in (
        box(0.9, 0.08, 0.016, IRON, 0.004).at(-0.07, y, 0.138), rod(0.03, 0.16, IRON).at(-0.52, y - 0.08, 0.14))]
    ring = [ball(0.018, BRASS, 8).at(0, -0.08, 0).turned(z=18 * i).at(0, 1.42, 0.16) for i in range(20)]
    return Model([
        part("frame", None, (0, 0, 0), posts + [box(1.8, 0.3, 0.4, STONE, 0.03).at(0, 2.25, 0)]),
        part("leaf", "frame", (-0.52, 0, 0.14), planks + straps + [box(0.09, 0.22, 0.012, IRON).at(0.4, 1, 0.136)]),
        part("handle", "leaf", (0.4, 1.04, 0.14), [rod(0.016, 0.06, BRASS).turned(x=90).at(0.4, 1.04, 0.14),
                                                   box(0.18, 0.03, 0.022, BRASS, 0.008).at(0.33, 1.04, 0.2)]),
        part("knocker", "leaf", (0, 1.5, 0.16), ring + [ball(0.034, IRON).at(0, 1.5, 0.15)])], MATERIALS, [_take()])
