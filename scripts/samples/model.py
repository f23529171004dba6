"""The data both file writers take. Right-handed, y up, +z forward, metres."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Vec3 = tuple[float, float, float]

FPS = 30


@dataclass
class Material:
    """Colours are sRGB. `textures` maps an FBX material property to a file beside the model."""

    name: str
    diffuse: Vec3
    specular: float = 0.3
    shininess: float = 40.0
    emissive: Vec3 = (0.0, 0.0, 0.0)
    textures: dict[str, str] = field(default_factory=dict)


@dataclass
class Mesh:
    """Counter-clockwise triangles, relative to the owning node."""

    positions: Array  # (vertices, 3)
    triangles: Array  # (triangles, 3)
    normals: Array  # (triangles, 3, 3)
    uvs: Array  # (triangles, 3, 2), v up
    slots: Array  # (triangles,) index into Model.materials
    weights: dict[str, Array] = field(default_factory=dict)  # joint -> (vertices,)
    shapes: dict[str, Array] = field(default_factory=dict)  # name -> (vertices, 3) offsets


@dataclass
class Node:
    """`pivot` is in model space; at rest no node is rotated or scaled. A node without a mesh is a joint."""

    name: str
    parent: str | None
    pivot: Vec3
    mesh: Mesh | None = None


@dataclass
class Clip:
    """Every track has one key for each frame from 0 to `frames` inclusive."""

    name: str
    frames: int
    rotations: dict[str, Array] = field(default_factory=dict)  # degrees about x, then y, then z
    moves: dict[str, Array] = field(default_factory=dict)  # added to the rest translation
    shapes: dict[str, Array] = field(default_factory=dict)  # 0 to 1

    def phase(self) -> Array:
        return np.linspace(0.0, 1.0, self.frames + 1)

    def track(self, x: Array | float = 0.0, y: Array | float = 0.0, z: Array | float = 0.0) -> Array:
        return np.stack([np.zeros(self.frames + 1) + value for value in (x, y, z)], axis=1)

    def eased(self, *keys: tuple[float, float]) -> Array:
        """A curve that comes to rest at each (phase, value) key and is level outside them."""
        times, values = zip(*keys)
        place = np.interp(self.phase(), times, np.arange(len(keys)))
        part = place % 1.0
        return np.asarray(np.interp(place - part + part * part * (3 - 2 * part), range(len(keys)), values))


@dataclass
class Model:
    """`nodes` is in depth-first order, which the writers keep."""

    nodes: list[Node]
    materials: list[Material]
    clips: list[Clip]

    def translation(self, node: Node) -> Array:
        """The node's rest position relative to its parent."""
        origin = next((other.pivot for other in self.nodes if other.name == node.parent), (0, 0, 0))
        return np.asarray(np.subtract(node.pivot, origin), dtype=float)
