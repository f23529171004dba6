"""Skeletons and motions that the tests write as BVH: x is left, y up and z front."""

import math


def chain(names, offsets, *below):
    """Joints that hang each on the last, with `below` on the last of all. A joint is (name, offset, children)."""
    children = list(below)
    for name, offset in reversed(list(zip(names, offsets, strict=True))):
        children = [(name, offset, children)]
    return children[0]


def pair(joint):
    """A joint of the left side and its twin."""
    def on_side(one, side, sign):
        name, (x, y, z), children = one
        return side + name, (sign * x, y, z), [on_side(child, side, sign) for child in children]

    return on_side(joint, "Left", 1), on_side(joint, "Right", -1)


def bvh(root, frames=({},), named=True):
    """A frame gives the x, y and z turns of some joints by name, and the root's place under "place"."""
    order = []

    def text(joint):
        name, offset, children = joint
        order.append(name)
        first = len(order) == 1
        channels = "6 Xposition Yposition Zposition" if first else "3"
        head = f"{'ROOT' if first else 'JOINT'} {name if named else f'n{len(order)}'}\n{{\n"
        head += "OFFSET %g %g %g\n" % offset + f"CHANNELS {channels} Yrotation Xrotation Zrotation\n"
        return head + ("".join(map(text, children)) or "End Site\n{\nOFFSET 0 0 0\n}\n") + "}\n"

    lines = ["HIERARCHY", text(root) + "MOTION", f"Frames: {len(frames)}", "Frame Time: 0.1"]
    for frame in frames:
        turns = (frame.get(name, (0, 0, 0)) for name in order)
        lines.append(" ".join(map(str, [*frame.get("place", root[1]), *(a for x, y, z in turns for a in (y, x, z))])))
    return "\n".join(lines) + "\n"


def along(length, pitch_degrees, count=1):
    """The offsets of so many joints that rise towards the front."""
    pitch = math.radians(pitch_degrees)
    return [(0, length / count * math.sin(pitch), length / count * math.cos(pitch))] * count


def numbered(name, offsets, *below):
    return chain([f"{name}{i}" for i in range(len(offsets))], offsets, *below)


def legs():
    return pair(chain(["UpLeg", "Leg", "Foot", "Toe"], [(12, -5, 0), (0, -44, 6), (0, -44, -6), (0, -7, 14)]))


def wings(names=("Wing1", "Wing2", "Wing3")):
    fingers = [numbered(f"WingFinger{i}", [(5, 0, -3 * i), (45 - 15 * i, 0, -20 * i), (40 - 15 * i, 0, -20 * i)])
               for i in range(3)]
    return pair(chain(names, [(15, 22, -5), (50, 10, -10), (55, 0, 15)], *fingers))


def tail(length=170):
    return numbered("Tail", along(length, 190, 7))


def human(*, on_hips=(), on_chest=()):
    arms = pair(chain(["Shoulder", "Arm", "ForeArm", "Hand"], [(4, 14, 0), (14, 0, 0), (29, 0, 0), (26, 0, 0)]))
    head = chain(["Neck", "Head", "HeadEnd"], [(0, 18, 0), (0, 10, 0), (0, 20, 0)])
    return "Hips", (0, 100, 0), [numbered("Spine", along(38, 90, 3), head, *arms, *on_chest), *legs(), *on_hips]


def dragon(pitch_degrees, *, forelegs, wing_names=("Wing1", "Wing2", "Wing3")):
    """Its trunk rises by this much. Without forelegs it is a wyvern."""
    head = chain(["Head"], along(15, 20), chain(["Jaw"], [(0, -6, 10)]), chain(["Snout"], [(0, 2, 30)]))
    on_chest = [numbered("Neck", along(80, 45 + pitch_degrees / 2, 5), head), *wings(wing_names)]
    if forelegs:
        on_chest += pair(chain(["Arm", "ForeArm", "Hand", "Claw"],
                               [(14, -20, 0), (0, -38, -6), (0, -36, 6), (0, -6, 12)]))
    return "Hips", (0, 100, 0), [numbered("Spine", along(90, pitch_degrees, 3), *on_chest), *legs(), tail()]


def quarter_circle(radius):
    """A second of walking to the left round a circle about (radius, 0), which ends in the pose that it began with."""
    frames = []
    for step in range(11):
        turn, swing = math.pi / 2 * step / 10, 25 * math.sin(2 * math.pi * step / 10)
        frames.append({"place": (radius * (1 - math.cos(turn)), 100, radius * math.sin(turn)),
                       "Hips": (0, math.degrees(turn), 0), "LeftUpLeg": (swing, 0, 0), "RightUpLeg": (-swing, 0, 0)})
    return frames
