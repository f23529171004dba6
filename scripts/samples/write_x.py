"""Writes a rigid, one-material model as text DirectX: mirrored in z, clockwise, with v down."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from mathutils import Euler

from model import FPS, Array, Clip, Material, Mesh, Model, Node

MIRROR = np.array((1, 1, -1))


def _floats(values: Iterable[float], separator: str = ";", digits: int = 4) -> str:
    """Always with a decimal point: Assimp reads "1,0" as a single number."""
    texts = (f"{round(value, digits) + 0.0:.{digits}f}".rstrip("0") for value in values)
    return separator.join(text + "0" if text.endswith(".") else text for text in texts)


def _list(items: list[str]) -> str:
    return f"{len(items)};\n" + ",\n".join(items) + ";\n"


def _vectors(rows: Array) -> str:
    return _list([_floats(row) + ";" for row in rows.tolist()])


def _faces(indices: Array) -> str:
    return _list([f"3;{c},{b},{a};" for a, b, c in indices.reshape(-1, 3)])


def _material(material: Material) -> str:
    return (f"Material {material.name} {{\n{_floats((*material.diffuse, 1))};;\n"
            f"{_floats([material.shininess])};\n{_floats([material.specular] * 3)};;\n"
            f"{_floats(material.emissive)};;\n"
            f'TextureFilename {{ "{material.textures["DiffuseColor"]}"; }}\n}}\n')


def _mesh(name: str, mesh: Mesh, material: Material) -> str:
    # UVs share the positions' indices, whereas normals have their own.
    corners = np.dstack([mesh.positions[mesh.triangles] * MIRROR, mesh.uvs * np.array((1, -1)) + (0, 1)])
    vertices, faces = np.unique(corners.reshape(-1, 5).round(4) + 0.0, axis=0, return_inverse=True)
    normals, normal_faces = np.unique((mesh.normals * MIRROR).reshape(-1, 3).round(3) + 0.0, axis=0,
                                      return_inverse=True)
    count = len(mesh.triangles)
    return (f"Mesh {name} {{\n{_vectors(vertices[:, :3])}{_faces(faces)}"
            f"MeshNormals {{\n{_vectors(normals)}{_faces(normal_faces)}}}\n"
            f"MeshTextureCoords {{\n{_vectors(vertices[:, 3:])}}}\n"
            f"MeshMaterialList {{\n1;\n{count};\n{','.join('0' * count)};\n{{ {material.name} }}\n}}\n}}\n")


def _frame(model: Model, node: Node) -> str:
    matrix = np.eye(4)
    matrix[3, :3] = model.translation(node) * MIRROR
    text = f"Frame {node.name} {{\nFrameTransformMatrix {{ {_floats(matrix.ravel(), ',')};; }}\n"
    if node.mesh:
        text += _mesh(f"{node.name}_mesh", node.mesh, model.materials[0])
    return text + "".join(_frame(model, child) for child in model.nodes if child.parent == node.name) + "}\n"


def _keys(kind: int, keys: Iterable[tuple[int, list[float]]]) -> str:
    items = [f"{frame};{len(values)};{_floats(values, ',', 6)};;" for frame, values in keys]
    return f"AnimationKey {{\n{kind};\n{_list(items)}}}\n"


def _animation_set(model: Model, clip: Clip) -> str:
    text = f"AnimationSet {clip.name} {{\n"
    for node in model.nodes:
        if node.name not in clip.rotations:
            continue
        turns = [Euler(key).to_quaternion() for key in np.radians(clip.rotations[node.name])]
        for before, turn in zip(turns, turns[1:]):
            if before.dot(turn) < 0:
                turn.negate()
        ends = (0, clip.frames)
        # The format stores the conjugate; together with the mirror, only z changes sign.
        text += (f"Animation {{\n{{ {node.name} }}\n"
                 + _keys(0, enumerate([q.w, q.x, q.y, -q.z] for q in turns))
                 + _keys(1, ((frame, [1.0, 1.0, 1.0]) for frame in ends))
                 + _keys(2, ((frame, list(model.translation(node) * MIRROR)) for frame in ends)) + "}\n")
    return text + "}\n"


def write_x(path: Path, model: Model) -> None:
    """Of the clips, only rotation tracks are written."""
    text = f"xof 0303txt 0032\n\nAnimTicksPerSecond {{ {FPS}; }}\n" + _material(model.materials[0])
    text += "".join(_frame(model, node) for node in model.nodes if node.parent is None)
    text += "".join(_animation_set(model, clip) for clip in model.clips)
    path.write_bytes(text.encode("ascii"))
