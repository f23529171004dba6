"""The robot's skeleton and skinned mesh. Its left is +x, and its arms hang down at rest."""

import numpy as np

from model import Array, Material, Mesh, Node, Vec3
from shapes import Piece, ball, box, join, lathe, rod, to_mesh

MATERIALS = [Material("shell", (0.93, 0.91, 0.85), 0.4, 60), Material("trim", (0.95, 0.47, 0.15), 0.4, 60),
             Material("hose", (0.27, 0.31, 0.37), 0.2, 20), Material("screen", (0.05, 0.08, 0.12), 0.6, 90),
             Material("glow", (0.3, 0.9, 1.0), emissive=(0.2, 0.7, 0.8))]
SHELL, TRIM, HOSE, SCREEN, GLOW = range(5)

LEG_X, HIP_Y, KNEE_Y, ANKLE_Y = 0.095, 0.48, 0.29, 0.1
HEEL_Z, TOE_Z = -0.05, 0.13  # Where the flat of the sole ends.
ARM_X, SHOULDER_Y, ELBOW_Y, WRIST_Y = 0.24, 0.82, 0.66, 0.51
EYE_Y = 1.125

# A piece, and the joints that move it as (joint, height) with rising heights. Each joint has full
# weight at its height and fades out towards its neighbours'.
Bound = tuple[Piece, list[tuple[str, float]]]


def skeleton() -> list[Node]:
    nodes = [Node("hips", None, (0, 0.52, 0)), Node("spine", "hips", (0, 0.6, 0)),
             Node("chest", "spine", (0, 0.7, 0)), Node("neck", "chest", (0, 0.89, 0)),
             Node("head", "neck", (0, 0.95, 0)), Node("antenna", "head", (0, 1.28, 0))]
    arm = [("shoulder", 0.1, SHOULDER_Y), ("upper_arm", ARM_X, SHOULDER_Y), ("forearm", ARM_X, ELBOW_Y),
           ("hand", ARM_X, WRIST_Y)]
    leg = [("thigh", LEG_X, HIP_Y), ("shin", LEG_X, KNEE_Y), ("foot", LEG_X, ANKLE_Y)]
    for root, limb in (("chest", arm), ("hips", leg)):
        for side, sign in (("l", 1), ("r", -1)):
            parent = root
            for name, x, y in limb:
                nodes.append(Node(f"{name}_{side}", parent, (sign * x, y, 0)))
                parent = nodes[-1].name
    return nodes


def _hose(radius: float, low: float, high: float, ribs: int, sides: int = 10) -> Piece:
    heights = np.linspace(low, high, 2 * ribs + 1)
    return lathe([(radius + 0.005 * (i % 2), y) for i, y in enumerate(heights)], HOSE, sides)


def _rigid(joint: str, *pieces: Piece) -> Bound:
    return join(pieces), [(joint, 0.0)]


def _button(radius: float, paint: int, place: Vec3) -> Piece:
    dome = lathe([(radius, -0.01), (radius, 0.003), (radius * 0.7, 0.008), (0, 0.009)], paint, 10)
    return dome.turned(x=90).at(*place)


def _trunk() -> list[Bound]:
    ear = lathe([(0.075, 0), (0.075, 0.025), (0.058, 0.042), (0.036, 0.042), (0.03, 0.056), (0, 0.06)],
                [TRIM, TRIM, TRIM, HOSE, HOSE], 14).turned(z=-90).at(0.215, 1.11, 0)
    smile = lathe([(0, -0.05)] + [(0.007, x) for x in np.linspace(-0.045, 0.045, 7)] + [(0, 0.05)], GLOW, 6)
    smile = smile.turned(z=90)
    smile.points[:, 1] += 9 * smile.points[:, 0] ** 2
    face = box(0.35, 0.23, 0.12, SCREEN, 0.058, 4).scaled(1, 1, 0.4)
    return [
        _rigid("hips", box(0.27, 0.12, 0.2, SHELL, 0.045, 3).at(0, 0.51, 0),
               _button(0.022, TRIM, (0, 0.515, 0.1))),
        (_hose(0.1, 0.55, 0.71, 5, 14).scaled(1, 1, 0.8), [("hips", 0.56), ("spine", 0.63), ("chest", 0.7)]),
        _rigid("chest", box(0.35, 0.23, 0.26, SHELL, 0.06, 3).at(0, 0.78, 0),
               box(0.19, 0.1, 0.04, TRIM, 0.018, 2).at(0, 0.785, 0.122),
               _button(0.026, GLOW, (0.04, 0.785, 0.142)), _button(0.012, SCREEN, (-0.02, 0.785, 0.142)),
               _button(0.012, SHELL, (-0.055, 0.785, 0.142)),
               box(0.22, 0.17, 0.1, TRIM, 0.03, 2).at(0, 0.78, -0.15)),
        (_hose(0.05, 0.88, 0.96, 3), [("chest", 0.885), ("neck", 0.92), ("head", 0.955)]),
        _rigid("head", box(0.45, 0.34, 0.35, SHELL, 0.085, 4).at(0, 1.11, 0), face.at(0, 1.105, 0.16),
               ear, ear.scaled(-1, 1, 1), smile.at(0, 1.04, 0.185),
               lathe([(0.04, 1.275), (0.03, 1.297), (0, 1.3)], HOSE, 10)),
        _rigid("antenna", rod(0.007, 0.11, HOSE, 6).at(0, 1.28, 0), ball(0.03, TRIM, 10).at(0, 1.4, 0)),
    ]


def _limbs(side: str, sign: int) -> list[Bound]:
    def cuff(radius: float, low: float, high: float) -> Piece:
        return lathe([(0, low), (radius, low), (radius, low + 0.016), (radius * 0.9, high - 0.015),
                      (radius * 0.6, high)], [HOSE, TRIM, SHELL, SHELL], 12)

    finger = lathe([(0, -0.055), (0.01, -0.05), (0.014, -0.038), (0.014, 0)], HOSE, 6)
    hand = join([ball(0.046, SHELL, 10).scaled(0.7, 1, 1).at(0, -0.035, 0),
                 finger.turned(x=-60).at(0, -0.03, 0.03)]
                + [finger.turned(x=-12 * i).at(0, -0.065, 0.024 * i) for i in (-1, 0, 1)])
    bound = [
        _rigid("shoulder", rod(0.04, 0.08, HOSE, 10).turned(z=-90).at(0.15, SHOULDER_Y, 0)),
        _rigid("upper_arm", ball(0.06, TRIM).at(ARM_X, SHOULDER_Y, 0)),
        (_hose(0.028, 0.57, 0.79, 7).at(ARM_X, 0, 0),
         [("forearm", ELBOW_Y - 0.055), ("upper_arm", ELBOW_Y + 0.055)]),
        _rigid("forearm", cuff(0.052, WRIST_Y, 0.6).at(ARM_X, 0, 0)),
        _rigid("hand", hand.at(ARM_X, WRIST_Y, 0)),
        (_hose(0.037, 0.2, 0.48, 8).at(LEG_X, 0, 0), [("shin", KNEE_Y - 0.065), ("thigh", KNEE_Y + 0.065)]),
        _rigid("thigh", ball(0.056, TRIM, 10).at(LEG_X, HIP_Y - 0.02, 0)),
        _rigid("shin", cuff(0.064, 0.12, 0.225).at(LEG_X, 0, 0)),
        _rigid("foot", box(0.13, 0.09, 0.21, TRIM, 0.04, 3).at(LEG_X, 0.05, 0.04),
               box(0.135, 0.036, 0.21, HOSE, 0.015, 2).at(LEG_X, 0.018, 0.04),
               ball(0.042, HOSE, 8).at(LEG_X, ANKLE_Y, 0)),
    ]
    return [(piece.scaled(sign, 1, 1), [(f"{joint}_{side}", y) for joint, y in chain])
            for piece, chain in bound]


def mesh() -> Mesh:
    eye = ball(0.034, GLOW).turned(x=90).scaled(1, 1.35, 0.3)
    eyes = join([eye.at(x, EYE_Y, 0.185) for x in (-0.075, 0.075)])
    bound = [_rigid("head", eyes)] + _trunk() + _limbs("l", 1) + _limbs("r", -1)
    result = to_mesh(join([piece for piece, _ in bound]))
    result.uvs = result.positions[result.triangles][:, :, :2] / 1.5 + np.array((0.5, 0))

    result.weights = {node.name: np.zeros(len(result.positions)) for node in skeleton()}
    start = 0
    for piece, chain in bound:
        heights = [y for _, y in chain]
        for (joint, _), peak in zip(chain, np.eye(len(chain))):
            share = np.interp(piece.points[:, 1], heights, peak)
            result.weights[joint][start:start + len(share)] = share * share * (3 - 2 * share)
        start += len(piece.points)

    blink: Array = np.zeros_like(result.positions)
    spread = np.abs(eyes.points[:, 0]) - 0.075
    blink[:len(spread), 1] = 0.87 * (EYE_Y - eyes.points[:, 1]) - 10 * spread ** 2
    result.shapes["blink"] = blink
    return result
