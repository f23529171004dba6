"""Paints the tank's diffuse, normal and specular maps as functions of model-space position."""

import itertools

import numpy as np

from atlas import SIZE, SWATCH, Texels
from model import Array
from tank_parts import Paint

SEED = 7
SOFT = 0.007  # About one texel, in metres.
GREEN, SAND, FOREST = (112, 128, 76), (190, 174, 122), (64, 84, 60)
WHITE, YELLOW, SOOT = (236, 232, 214), (240, 180, 44), (38, 40, 40)
SWATCHES = {  # Colour and specular level.
    Paint.OLIVE: ((98, 112, 70), 80), Paint.STEEL: ((160, 164, 162), 220), Paint.DARK: ((66, 70, 72), 150),
    Paint.RUBBER: ((40, 40, 43), 25), Paint.TREAD: ((58, 56, 55), 20), Paint.BLACK: ((16, 17, 18), 10),
    Paint.LAMP: ((255, 240, 190), 240), Paint.RED: ((168, 54, 40), 110), Paint.GLASS: ((70, 190, 215), 255),
    Paint.ORANGE: ((234, 134, 40), 120),
}
DIGITS = [  # "07" as polylines, in metres from the middle of the marking.
    [(-0.16, -0.1), (-0.19, -0.07), (-0.19, 0.07), (-0.16, 0.1), (-0.08, 0.1), (-0.05, 0.07), (-0.05, -0.07),
     (-0.08, -0.1), (-0.16, -0.1)],
    [(0.05, 0.1), (0.19, 0.1), (0.1, -0.1)],
]


def _noise(points: Array, seed: int) -> Array:
    """Smooth value noise from 0 to 1, with one cell to the unit."""
    lattice = np.random.RandomState(seed).rand(16, 16, 16)
    cell = np.floor(points).astype(int)
    part = points - cell
    part = part * part * (3 - 2 * part)
    total = np.zeros(len(points))
    for corner in itertools.product((0, 1), repeat=3):
        total += lattice[tuple(((cell + corner) % 16).T)] * np.where(corner, part, 1 - part).prod(axis=1)
    return total


def _inside(distance: Array, soft: float = SOFT) -> Array:
    """Anti-aliased coverage of the region where `distance` is negative."""
    return np.asarray(np.clip(0.5 - distance / soft, 0, 1))


def _repeat(value: Array, step: float) -> Array:
    return np.asarray((value + step / 2) % step - step / 2)


def _stroke(u: Array, v: Array, line: list[tuple[float, float]]) -> Array:
    """The distance to a polyline."""
    distance = np.full(len(u), np.inf)
    for (u0, v0), (u1, v1) in zip(line, line[1:]):
        du, dv = u1 - u0, v1 - v0
        along = np.clip(((u - u0) * du + (v - v0) * dv) / (du * du + dv * dv), 0, 1)
        distance = np.minimum(distance, np.hypot(u - u0 - along * du, v - v0 - along * dv))
    return distance


def _panels(texels: Texels) -> tuple[Array, Array]:
    """The distances to the nearest seam and to the nearest of the rivets beside the seams."""
    seams = {Paint.HULL: ((0, 0.52), (2, -1.05), (2, 1.58), (1, 0.82)),
             Paint.POD: ((2, -0.62), (2, 0.24), (2, 1.26)),
             Paint.TURRET: ((2, -0.72), (2, 0.56), (0, 0.0))}
    seam, rivet = np.ones(len(texels.paints)), np.ones(len(texels.paints))
    for paint, planes in seams.items():
        for axis, place in planes:
            own = (texels.paints == paint) & (np.abs(texels.normals[:, axis]) < 0.95)
            points = texels.points[own]
            points[:, 0] = np.abs(points[:, 0])
            normals = texels.normals[own]
            normals[:, 0] *= np.sign(texels.points[own, 0])
            course = np.cross(normals, np.eye(3)[axis])
            slant = np.linalg.norm(course, axis=1)
            across = np.abs(points[:, axis] - place) / slant
            along = _repeat((points * course).sum(axis=1) / slant, 0.15)
            seam[own] = np.minimum(seam[own], across)
            rivet[own] = np.minimum(rivet[own], np.hypot(across - 0.055, along))
    return seam, rivet


def _colours(texels: Texels, seam: Array, rivet: Array) -> Array:
    x, y, z = texels.points.T
    colour = np.tile(np.array(GREEN, dtype=float), (len(x), 1))

    def coat(tint: tuple[int, int, int], cover: Array) -> None:
        colour[:] += (np.array(tint) - colour) * cover[:, None]

    for layer, tint in enumerate((FOREST, SAND)):
        warped = texels.points * (1.5, 1.9, 1.15) + 0.37
        blobs = 0.76 * _noise(warped, SEED + layer) + 0.24 * _noise(warped * 3.1, SEED + 2 + layer)
        coat(tint, _inside(0.57 + 0.02 * layer - blobs, 0.005))

    flank = (texels.paints == Paint.TURRET) & (np.abs(texels.normals[:, 0]) > 0.9)
    u, v = -np.sign(x) * (z + 0.08), y - 2.25
    coat(FOREST, flank * _inside(np.maximum(np.abs(u) - 0.3, np.abs(v) - 0.165)))
    for line in DIGITS:
        coat(WHITE, flank * _inside(_stroke(u, v, line) - 0.022))
    upward = texels.normals[:, 1] > 0.5
    glacis = (texels.paints == Paint.HULL) & upward & (np.abs(x) < 0.36)
    for tip in (1.9, 2.08):
        coat(WHITE, glacis * _inside(np.abs(z + 0.55 * np.abs(x) - tip) - 0.05))
    nose = (texels.paints == Paint.POD) * upward * _inside(1.88 - z)
    coat(YELLOW, nose)
    coat(SOOT, nose * _inside(np.abs(_repeat(np.abs(x) + z, 0.3)) - 0.075))

    coat((206, 204, 164), 0.45 * (texels.paints == Paint.EDGE))
    coat((104, 88, 66), np.round(np.clip((1.1 - y) * 0.9, 0, 0.6) * 32) / 32)
    coat(SOOT, 0.7 * _inside(seam - 0.008) + 0.3 * _inside(rivet - 0.024))
    coat((186, 188, 164), 0.7 * _inside(rivet - 0.016))
    return colour


def paint_maps(texels: Texels) -> tuple[Array, Array, Array]:
    """Diffuse, tangent-space normal (green is +v) and specular images, 0 to 255, with row 0 at v=0."""
    seam, rivet = _panels(texels)
    diffuse = np.full((SIZE, SIZE, 3), GREEN, dtype=float)
    diffuse[texels.covered] = _colours(texels, seam, rivet)

    height = np.zeros((SIZE, SIZE))  # In texels.
    domes = np.clip(1 - (rivet / 0.024) ** 2, 0, 1)
    height[texels.covered] = 2 * domes - 1.5 * np.clip(1 - seam / 0.018, 0, 1)
    slope_v, slope_u = np.gradient(height)
    normal = np.dstack([-slope_u, -slope_v, np.ones_like(height)])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    # Coarse steps compress far better, and a flat texel stays exactly (128, 128, 255).
    normal = 128 + np.round(normal * 16) * 8

    specular = np.full((SIZE, SIZE), 80.0)
    bare = np.maximum(_inside(rivet - 0.018), 0.6 * (texels.paints == Paint.EDGE))
    specular[texels.covered] = (80 + 130 * bare) * (1 - 0.8 * _inside(seam - 0.008))

    for paint, (tint, level) in SWATCHES.items():
        cell = np.s_[-SWATCH:, paint * SWATCH:(paint + 1) * SWATCH]
        diffuse[cell], specular[cell] = tint, level
    specular = specular.reshape(SIZE // 2, 2, SIZE // 2, 2).mean(axis=(1, 3))
    return diffuse, normal, np.dstack([np.round(specular / 8) * 8] * 3)
