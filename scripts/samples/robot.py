"""Assembles the robot and its Walk and Wave clips."""

import numpy as np

import robot_body as body
from model import FPS, Array, Clip, Model, Node
from shapes import rotation

STANCE = 0.6  # The share of a walk cycle that each foot spends on the ground.
STRIDE = 0.33  # How far the foot slides back in that time.


def _step(phase: Array) -> tuple[Array, Array, Array]:
    """The ankle's y and z and the foot's pitch in degrees, with the heel striking at phase 0."""
    swing = np.clip((phase - STANCE) / (1 - STANCE), 0, 1)
    # Sliding back all the time and easing forward in the air leaves no jump in speed.
    z = STRIDE * (0.5 + (swing * swing * (3 - 2 * swing) - phase) / STANCE) - 0.015
    pitch = np.interp(phase, (0, 0.12, 0.4, 0.52, 0.64, 0.72, 0.92, 1), (-18, 0, 0, 14, 36, 32, -14, -18))
    # Rolling over the heel or the toe keeps the sole out of the ground.
    contact = np.where(pitch > 0, body.TOE_Z, body.HEEL_Z)
    sin, cos = np.sin(np.radians(pitch)), np.cos(np.radians(pitch))
    y = body.ANKLE_Y * cos + contact * sin + 0.04 * np.sin(np.pi * swing) ** 2
    return y, z + contact * (1 - cos) + body.ANKLE_Y * sin, pitch


def _reach(clip: Clip, side: str, y: Array, z: Array, pitch: Array) -> None:
    """Bends a leg to put its ankle at (y, z). The hips must be keyed already, and turn only about y."""
    x = body.LEG_X if side == "l" else -body.LEG_X
    turn = clip.rotations["hips"][:, 1]
    hip = np.array([rotation(0, angle, 0) @ (x, body.HIP_Y, 0) for angle in turn]) + clip.moves["hips"]
    down: Array = hip[:, 1] - y
    ahead: Array = z - hip[:, 2]
    # Thigh and shin are equally long.
    bend = np.degrees(np.arccos(np.minimum(np.hypot(down, ahead) / (body.HIP_Y - body.ANKLE_Y), 1)))
    aim = -np.degrees(np.arctan2(ahead, down))
    clip.rotations[f"thigh_{side}"] = clip.track(x=aim - bend, y=-turn)
    clip.rotations[f"shin_{side}"] = clip.track(x=2 * bend)
    clip.rotations[f"foot_{side}"] = clip.track(x=pitch - aim - bend)


def _walk() -> Clip:
    clip = Clip("Walk", FPS)

    def beat(lag: float, rate: int = 1) -> Array:
        return np.asarray(np.cos(2 * np.pi * rate * (clip.phase() - lag)))

    clip.moves["hips"] = clip.track(y=-0.013 - 0.011 * beat(0.04, 2))
    clip.rotations.update(
        hips=clip.track(y=-7 * beat(0)), spine=clip.track(3, 6 * beat(0), -2.5 * beat(0.3)),
        chest=clip.track(2 + 1.5 * beat(0.08, 2), 8 * beat(0.02), -1.5 * beat(0.35)),
        neck=clip.track(-2, -3 * beat(0.02)),
        head=clip.track(-3 + 2 * beat(0.14, 2), -3 * beat(0.04), 2 * beat(0.4)),
        antenna=clip.track(x=12 * beat(0.22, 2), z=6 * beat(0.5)))
    for side, sign, lag in (("l", 1, 0.0), ("r", -1, 0.5)):
        _reach(clip, side, *_step((clip.phase() + lag) % 1))
        clip.rotations[f"shoulder_{side}"] = clip.track(y=sign * 4 * beat(lag))
        clip.rotations[f"upper_arm_{side}"] = clip.track(x=4 + 28 * beat(lag + 0.02), z=sign * 8)
        clip.rotations[f"forearm_{side}"] = clip.track(x=-34 + 18 * beat(lag + 0.1))
        clip.rotations[f"hand_{side}"] = clip.track(x=-4 + 10 * beat(lag + 0.18))
    return clip


def _wave() -> Clip:
    clip = Clip("Wave", 2 * FPS)
    raised = clip.eased((0, 0), (0.22, 1), (0.78, 1), (1, 0))
    waving = clip.eased((0.12, 0), (0.26, 1), (0.74, 1), (0.88, 0))

    def flap(lag: float) -> Array:
        return np.asarray(waving * np.sin(2 * np.pi * 5 * (clip.phase() - lag)))

    clip.rotations.update(
        spine=clip.track(z=-4 * raised), chest=clip.track(y=5 * raised, z=-4 * raised + flap(0.02)),
        head=clip.track(-4 * raised, -5 * raised, -7 * raised), antenna=clip.track(z=12 * flap(0.06)),
        shoulder_r=clip.track(z=-8 * raised),
        upper_arm_r=clip.track(y=18 * raised, z=-82 * raised + 5 * flap(0)),
        forearm_r=clip.track(z=-58 * raised + 22 * flap(0.01)),
        # The palm turns forward, and the hand trails the forearm.
        hand_r=clip.track(y=-85 * raised, z=16 * flap(0.04)),
        upper_arm_l=clip.track(z=14 * raised), forearm_l=clip.track(x=-22 * raised))
    clip.shapes["blink"] = clip.eased((0.45, 0), (0.5, 1), (0.535, 1), (0.6, 0))
    return clip


def build() -> Model:
    joints = body.skeleton()
    clips = [_walk(), _wave()]
    # Both clips key every joint, so that neither inherits part of a pose from the other.
    for clip in clips:
        clip.moves.setdefault("hips", clip.track())
        for joint in joints:
            clip.rotations.setdefault(joint.name, clip.track())
    return Model(joints + [Node("robot", None, (0, 0, 0), body.mesh())], body.MATERIALS, clips)
