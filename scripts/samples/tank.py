"""Assembles the tank: hierarchy, textures and the Patrol clip."""

import numpy as np

import atlas
import tank_parts as parts
from model import FPS, Array, Clip, Material, Model, Node, Vec3
from shapes import Piece, to_mesh
from tank_paint import paint_maps

TEXTURES = {"DiffuseColor": "tank_diffuse.png", "NormalMap": "tank_normal.png",
            "SpecularColor": "tank_specular.png"}


def _layout() -> list[tuple[str, str | None, Vec3, Piece]]:
    """Name, parent, pivot and model-space geometry, in file order."""
    rows: list[tuple[str, str | None, Vec3, Piece]] = [("tank_geo", None, (0, 0, 0), parts.hull())]
    for side, sign in (("r", -1), ("l", 1)):
        back = (sign * parts.WHEEL_X, parts.WHEEL_RADIUS, -parts.WHEEL_Z)
        front = (sign * parts.WHEEL_X, parts.WHEEL_RADIUS, parts.WHEEL_Z)
        kingpin = (sign * 1.14, parts.WHEEL_RADIUS, parts.WHEEL_Z)
        engine, steering, wheel = (part().scaled(sign, 1, 1)
                                   for part in (parts.engine, parts.steering, parts.wheel))
        rows += [(f"{side}_engine_geo", "tank_geo", (sign * 0.95, 1.1, 0), engine),
                 (f"{side}_back_wheel_geo", f"{side}_engine_geo", back, wheel.at(*back)),
                 (f"{side}_steer_geo", f"{side}_engine_geo", kingpin, steering.at(*kingpin)),
                 (f"{side}_front_wheel_geo", f"{side}_steer_geo", front, wheel.at(*front))]
    return rows + [("turret_geo", "tank_geo", parts.TURRET, parts.turret()),
                   ("canon_geo", "turret_geo", parts.CANNON, parts.cannon()),
                   ("hatch_geo", "turret_geo", parts.HATCH, parts.hatch())]


def _patrol() -> Clip:
    clip = Clip("Patrol", 4 * FPS)
    sway = np.sin(2 * np.pi * clip.phase())
    for side in "rl":
        clip.rotations[f"{side}_back_wheel_geo"] = clip.track(x=720 * clip.phase())
        clip.rotations[f"{side}_steer_geo"] = clip.track(y=14 * sway)
        clip.rotations[f"{side}_front_wheel_geo"] = clip.track(x=720 * clip.phase())
    clip.rotations["turret_geo"] = clip.track(y=40 * sway)
    clip.rotations["canon_geo"] = clip.track(x=clip.eased((0, 0), (0.35, -22), (0.55, -22), (1, 0)))
    clip.rotations["hatch_geo"] = clip.track(x=clip.eased((0.2, 0), (0.4, -100), (0.7, -100), (0.9, 0)))
    return clip


def build() -> tuple[Model, dict[str, Array]]:
    """The model, and its images by file name."""
    rows = _layout()
    meshes = [to_mesh(piece) for *_, piece in rows]
    atlas.unwrap(meshes, parts.Paint.OLIVE)
    images = paint_maps(atlas.rasterise(meshes, parts.Paint.OLIVE))
    nodes = []
    for (name, parent, pivot, _), mesh in zip(rows, meshes):
        mesh.positions = mesh.positions - np.array(pivot)
        mesh.slots[:] = 0
        nodes.append(Node(name, parent, pivot, mesh))
    material = Material("tank", (1, 1, 1), specular=0.5, textures=TEXTURES)
    return Model(nodes, [material], [_patrol()]), dict(zip(TEXTURES.values(), images))
