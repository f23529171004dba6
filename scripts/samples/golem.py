"""A golem of rigid stones with no clips. golem.rigscope makes it walk with drivers."""

from model import Material, Model, Node
from rigid import part
from shapes import Piece, ball, box

STONE, DARK, MOSS, GLOW = range(4)
MATERIALS = [Material("stone", (0.55, 0.56, 0.58), 0.08), Material("dark stone", (0.33, 0.34, 0.38), 0.08),
             Material("moss", (0.36, 0.52, 0.24), 0.02),
             Material("glow", (0.1, 0.3, 0.35), 0.0, emissive=(0.3, 0.95, 1.0))]


def _stone(x: float, y: float, z: float, paint: int = STONE) -> Piece:
    return box(x, y, z, paint, 0.22 * min(x, y, z))


def _limbs(side: str, sign: int) -> tuple[list[Node], list[Node]]:
    arm, leg = 0.66 * sign, 0.25 * sign
    return ([part(f"upper_arm_{side}", "torso", (arm, 1.85, 0), [
                _stone(0.42, 0.36, 0.44).at(arm, 1.88, 0), _stone(0.3, 0.08, 0.32, MOSS).at(arm, 2.07, 0),
                _stone(0.24, 0.44, 0.26, DARK).at(arm, 1.56, 0)]),
             part(f"forearm_{side}", f"upper_arm_{side}", (arm, 1.36, 0), [
                _stone(0.33, 0.46, 0.35).at(arm, 1.13, 0)]),
             part(f"hand_{side}", f"forearm_{side}", (arm, 0.9, 0), [_stone(0.29, 0.27, 0.3, DARK).at(arm, 0.78, 0)])],
            [part(f"thigh_{side}", "pelvis", (leg, 1.0, 0), [_stone(0.3, 0.48, 0.33, DARK).at(leg, 0.78, 0)]),
             part(f"shin_{side}", f"thigh_{side}", (leg, 0.56, 0), [_stone(0.35, 0.42, 0.37).at(leg, 0.36, 0)]),
             part(f"foot_{side}", f"shin_{side}", (leg, 0.16, 0), [
                _stone(0.37, 0.17, 0.54, DARK).at(leg, 0.085, 0.07)])])


def build() -> Model:
    (left_arm, left_leg), (right_arm, right_leg) = _limbs("l", 1), _limbs("r", -1)
    eyes = [box(0.08, 0.045, 0.03, GLOW, 0.008).at(0.09 * sign, 2.25, 0.27) for sign in (-1, 1)]
    tail = [part(f"tail_{i + 1}", f"tail_{i}" if i else "pelvis", (0, 1.08, -0.22 - 0.23 * i),
                 [_stone(0.22 - 0.025 * i, 0.22 - 0.025 * i, 0.24, (STONE, DARK)[i % 2]).at(0, 1.08, -0.33 - 0.23 * i)]
                 if i < 5 else [ball(0.08, GLOW).at(0, 1.08, -1.42)]) for i in range(6)]
    return Model([
        part("pelvis", None, (0, 1.05, 0), [_stone(0.72, 0.3, 0.48).at(0, 1.08, 0)]),
        part("torso", "pelvis", (0, 1.22, 0), [
            _stone(0.56, 0.3, 0.42, DARK).at(0, 1.33, 0), _stone(0.98, 0.64, 0.62).at(0, 1.72, 0),
            box(0.15, 0.15, 0.04, GLOW, 0.012).turned(z=45).at(0, 1.74, 0.305)]),
        part("head", "torso", (0, 2.06, 0.06), eyes + [
            _stone(0.42, 0.38, 0.42).at(0, 2.22, 0.06), _stone(0.44, 0.08, 0.16, DARK).at(0, 2.32, 0.22),
            _stone(0.26, 0.06, 0.26, MOSS).at(0.03, 2.42, 0.03)]),
        *left_arm, *right_arm, *left_leg, *right_leg, *tail], MATERIALS, [])
