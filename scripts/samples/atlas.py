"""Lays meshes out on one texture and finds the surface point under each texel."""

from collections.abc import Sequence
from dataclasses import dataclass

import bpy
import numpy as np

from model import Array, Mesh

SIZE = 2048
SWATCH = 128  # Side in texels of the flat-colour cells along the top of the atlas.
GUTTER = 6


@dataclass
class Texels:
    """`covered` masks the image (row 0 is v=0); the other arrays have one entry for each covered texel."""

    covered: Array
    points: Array
    normals: Array
    paints: Array


def _project(mesh: Mesh) -> None:
    """Box-projects into each paint's swatch, so that flat-coloured faces still have usable tangents."""
    corners = mesh.positions[mesh.triangles]
    facing = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    unit = (corners - mesh.positions.mean(axis=0)) / np.ptp(mesh.positions, axis=0).max()
    for number, axis in enumerate(np.abs(facing).argmax(axis=1)):
        flat = unit[number][:, [(axis + 1) % 3, (axis + 2) % 3]] * (np.sign(facing[number, axis]), 1)
        mesh.uvs[number] = (flat * 0.45 + (mesh.slots[number] + 0.5, -0.5)) * SWATCH / SIZE + (0, 1)


def unwrap(meshes: Sequence[Mesh], first_swatch: int) -> None:
    """Fills in UVs. Slots below `first_swatch` get texels of their own, at one density."""
    points: list[Array] = []
    faces: list[list[int]] = []
    for mesh in meshes:
        _project(mesh)
        faces += (mesh.triangles[mesh.slots < first_swatch] + len(points)).tolist()
        points += list(mesh.positions)
    data = bpy.data.meshes.new("atlas")
    data.from_pydata(points, [], faces)
    holder = bpy.data.objects.new("atlas", data)
    bpy.context.collection.objects.link(holder)
    bpy.context.view_layer.objects.active = holder
    holder.select_set(True)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(angle_limit=1.0, island_margin=0.006)
    bpy.ops.object.mode_set(mode="OBJECT")
    uvs = np.array([loop.uv[:] for loop in data.uv_layers[0].data]).reshape(-1, 3, 2)
    uvs *= 1 - (SWATCH + GUTTER) / SIZE
    bpy.data.objects.remove(holder)
    for mesh in meshes:
        own = mesh.slots < first_swatch
        mesh.uvs[own], uvs = np.split(uvs, [own.sum()])


def rasterise(meshes: Sequence[Mesh], first_swatch: int) -> Texels:
    """Extends each triangle's plane into the gutter, so that filtering shows no seams."""
    nearest = np.full((SIZE, SIZE), float(GUTTER))
    surface = np.zeros((SIZE, SIZE, 7), dtype=np.float32)
    for mesh in meshes:
        for number in np.flatnonzero(mesh.slots < first_swatch):
            uv = mesh.uvs[number] * SIZE
            corners = mesh.positions[mesh.triangles[number]]
            facing = np.cross(corners[1] - corners[0], corners[2] - corners[0])
            x0, y0 = np.maximum(uv.min(axis=0) - GUTTER, 0).astype(int)
            x1, y1 = np.minimum(uv.max(axis=0) + GUTTER + 1, SIZE).astype(int)
            y, x = np.mgrid[y0:y1, x0:x1] + 0.5
            to_weights = np.linalg.inv(np.column_stack([uv, np.ones(3)]))
            weights = np.dstack([x, y, np.ones_like(x)]) @ to_weights
            outside = (-weights / np.linalg.norm(to_weights[:2], axis=0)).max(axis=2)
            wins = outside < nearest[y0:y1, x0:x1]
            nearest[y0:y1, x0:x1][wins] = outside[wins]
            window = surface[y0:y1, x0:x1]
            window[wins, :3] = weights[wins] @ corners
            window[wins, 3:] = (*facing / np.linalg.norm(facing), mesh.slots[number])
    covered = nearest < GUTTER
    found = surface[covered]
    return Texels(covered, found[:, :3], found[:, 3:6], found[:, 6].astype(int))
