"""Modelling primitives, and their conversion to a triangle mesh."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import bmesh
import numpy as np
from mathutils import Euler

from model import Array, Mesh, Vec3

CREASE = math.cos(math.radians(52))


@dataclass
class Piece:
    """Convex, outward-facing polygons; `paints` has one caller-defined number for each."""

    points: Array
    faces: list[list[int]]
    paints: list[int]

    def at(self, x: float, y: float, z: float) -> "Piece":
        return replace(self, points=self.points + np.array((x, y, z)))

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> "Piece":
        return replace(self, points=self.points @ rotation(x, y, z).T)

    def scaled(self, x: float, y: float, z: float) -> "Piece":
        faces = self.faces if x * y * z > 0 else [face[::-1] for face in self.faces]
        return Piece(self.points * np.array((x, y, z)), faces, self.paints)


def rotation(x: float, y: float, z: float) -> Array:
    """The matrix for degrees about x, then y, then z."""
    return np.array(Euler([math.radians(angle) for angle in (x, y, z)]).to_matrix())


def join(pieces: Sequence[Piece]) -> Piece:
    faces: list[list[int]] = []
    start = 0
    for piece in pieces:
        faces += [[start + index for index in face] for face in piece.faces]
        start += len(piece.points)
    paints = [paint for piece in pieces for paint in piece.paints]
    return Piece(np.concatenate([piece.points for piece in pieces]), faces, paints)


def loft(rings: Sequence[Sequence[Vec3]], paint: int, bevel: float = 0.0, segments: int = 1,
         edge_paint: int | None = None) -> Piece:
    """A capped solid through equally long rings of points, with its sharp edges bevelled."""
    solid = bmesh.new()
    rows = [[solid.verts.new(point) for point in ring] for ring in rings]
    for low, high in zip(rows, rows[1:]):
        for i in range(len(low)):
            solid.faces.new((low[i - 1], low[i], high[i], high[i - 1]))
    solid.faces.new(rows[0])
    solid.faces.new(rows[-1])
    bmesh.ops.recalc_face_normals(solid, faces=solid.faces[:])
    solid.normal_update()
    rims = set()
    if bevel:
        sharp = [edge for edge in solid.edges if edge.calc_face_angle() > 0.1]
        rims = set(bmesh.ops.bevel(solid, geom=sharp, offset=bevel, segments=segments, profile=0.5,
                                   affect="EDGES")["faces"])
    solid.verts.index_update()
    rim_paint = paint if edge_paint is None else edge_paint
    piece = Piece(np.array([vert.co[:] for vert in solid.verts]),
                  [[vert.index for vert in face.verts] for face in solid.faces],
                  [rim_paint if face in rims else paint for face in solid.faces])
    solid.free()
    return piece


def box(x: float, y: float, z: float, paint: int, bevel: float = 0.0, segments: int = 1,
        edge_paint: int | None = None) -> Piece:
    """A box of the given size, centred on the origin."""
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    rings = [[(a * x / 2, b * y / 2, c * z / 2) for a, b in corners] for c in (-1, 1)]
    return loft(rings, paint, bevel, segments, edge_paint)


def lathe(profile: Sequence[tuple[float, float]], paint: int | Sequence[int], sides: int = 16) -> Piece:
    """Revolves (radius, y) points about y. Rising y faces outward; `paint` may be given for each band."""
    points: list[Vec3] = []
    rows = []
    for radius, y in profile:
        count = sides if radius else 1
        rows.append([len(points) + i % count for i in range(sides)])
        points += [(radius * math.sin(math.tau * i / sides), y, radius * math.cos(math.tau * i / sides))
                   for i in range(count)]
    faces = [list(dict.fromkeys((low[i - 1], low[i], high[i], high[i - 1])))
             for low, high in zip(rows, rows[1:]) for i in range(sides)]
    bands = [paint] * (len(profile) - 1) if isinstance(paint, int) else paint
    return Piece(np.array(points), faces, [band for band in bands for _ in range(sides)])


def rod(radius: float, length: float, paint: int, sides: int = 8) -> Piece:
    """A capped cylinder from the origin up y."""
    return lathe([(0, 0), (radius, 0), (radius, length), (0, length)], paint, sides)


def ball(radius: float, paint: int, sides: int = 12) -> Piece:
    angles = [math.tau * i / sides for i in range(sides // 2 + 1)]
    return lathe([(round(radius * math.sin(a), 6), -radius * math.cos(a)) for a in angles], paint, sides)


def to_mesh(piece: Piece) -> Mesh:
    """Triangulates, keeping the order of points. Paints become slots, and UVs are left at zero."""
    areas = np.array([np.cross(piece.points[face], piece.points[np.roll(face, -1)]).sum(axis=0)
                      for face in piece.faces])
    sizes = np.linalg.norm(areas, axis=1, keepdims=True)
    units = areas / sizes
    around: list[list[int]] = [[] for _ in piece.points]
    for number, face in enumerate(piece.faces):
        for index in face:
            around[index].append(number)

    def normal(number: int, index: int) -> Array:
        # Weighting by squared area keeps plates flat and puts the curvature on their bevels.
        total = sum(areas[n] * sizes[n] for n in around[index] if units[n] @ units[number] > CREASE)
        return np.asarray(total / np.linalg.norm(total))

    fans = [(number, (face[0], b, c)) for number, face in enumerate(piece.faces)
            for b, c in zip(face[1:], face[2:])]
    return Mesh(piece.points, np.array([corners for _, corners in fans]),
                np.array([[normal(number, index) for index in corners] for number, corners in fans]),
                np.zeros((len(fans), 3, 2)), np.array([piece.paints[number] for number, _ in fans]))
