"""Writes a model as binary FBX.

Blender's exporter is bypassed because it embeds absolute paths, a timestamp and hash-dependent ids.
"""

from pathlib import Path
from typing import Any

import numpy as np

from fbx_document import Document, Long, fields, properties, record
from model import FPS, Array, Clip, Material, Mesh, Model, Node

TICKS_PER_FRAME = 46186158000 // FPS
LINEAR_KEY = 4


def _material(doc: Document, material: Material) -> Long:
    key, element = doc.add("Material", material.name)
    fields(element, Version=102, ShadingModel="phong", MultiLayer=0)
    properties(element, ("DiffuseColor", "Color", *map(float, material.diffuse)),
               ("DiffuseFactor", "Number", 1.0), ("EmissiveColor", "Color", *material.emissive),
               ("EmissiveFactor", "Number", 1.0), ("SpecularColor", "Color", *[material.specular] * 3),
               ("SpecularFactor", "Number", 1.0), ("Shininess", "Number", float(material.shininess)),
               ("ShininessExponent", "Number", float(material.shininess)))
    for target, name in material.textures.items():
        texture, element = doc.add("Texture", Path(name).stem)
        fields(element, Type="TextureVideoClip", Version=202, FileName=name, RelativeFilename=name)
        properties(element, ("UseMaterial", "bool", 1))
        doc.connect(texture, key, target)
    return key


def _geometry(doc: Document, name: str, mesh: Mesh) -> Long:
    key, element = doc.add("Geometry", name, "Mesh")
    corners = mesh.triangles.astype(np.int32)
    corners[:, 2] = ~corners[:, 2]
    fields(element, GeometryVersion=124, Vertices=mesh.positions.round(4), PolygonVertexIndex=corners)
    normals, normal_index = np.unique(mesh.normals.reshape(-1, 3).round(4), axis=0, return_inverse=True)
    uvs, uv_index = np.unique(mesh.uvs.reshape(-1, 2).round(4), axis=0, return_inverse=True)
    layers: list[tuple[str, str, str, dict[str, Any]]] = [
        ("Normal", "", "ByPolygonVertex",
         {"Normals": normals, "NormalsIndex": normal_index.astype(np.int32)}),
        ("UV", "UVMap", "ByPolygonVertex", {"UV": uvs, "UVIndex": uv_index.astype(np.int32)}),
        ("Material", "", "ByPolygon", {"Materials": mesh.slots.astype(np.int32)})]
    for kind, label, mapping, data in layers:
        fields(record(element, f"LayerElement{kind}", 0), Version=101, Name=label,
               MappingInformationType=mapping, ReferenceInformationType="IndexToDirect", **data)
    layer = record(element, "Layer", 0)
    fields(layer, Version=100)
    for kind, *_ in layers:
        fields(record(layer, "LayerElement"), Type=f"LayerElement{kind}", TypedIndex=0)
    return key


def _placement(offset: Array) -> Array:
    matrix = np.eye(4)
    matrix[3, :3] = offset
    return matrix


def _skin(doc: Document, geometry: Long, owner: Node, mesh: Mesh, model: Model,
          keys: dict[str, Long]) -> None:
    skin, element = doc.add("Deformer", owner.name, "Skin")
    fields(element, Version=101)
    doc.connect(skin, geometry)
    _, pose = doc.add("Pose", owner.name, "BindPose")
    fields(pose, Type="BindPose", Version=100, NbPoseNodes=len(model.nodes))
    for node in model.nodes:
        pivot = np.array(node.pivot)
        fields(record(pose, "PoseNode"), Node=keys[node.name], Matrix=_placement(pivot))
        if node.name in mesh.weights:
            moved = np.flatnonzero(mesh.weights[node.name] > 1e-6)
            cluster, element = doc.add("Deformer", node.name, "Cluster", "SubDeformer")
            fields(element, Version=100, Indexes=moved.astype(np.int32),
                   Weights=mesh.weights[node.name][moved],
                   Transform=_placement(np.array(owner.pivot) - pivot), TransformLink=_placement(pivot))
            doc.connect(cluster, skin)
            doc.connect(keys[node.name], cluster)


def _blend_shape(doc: Document, geometry: Long, name: str, offsets: Array) -> Long:
    """Returns the channel, which is what a clip animates."""
    deformer, element = doc.add("Deformer", name, "BlendShape")
    fields(element, Version=100)
    channel, element = doc.add("Deformer", name, "BlendShapeChannel", "SubDeformer")
    fields(element, Version=100, DeformPercent=0.0, FullWeights=np.array([100.0]))
    properties(element, ("DeformPercent", "Number", 0.0))
    shape, element = doc.add("Geometry", name, "Shape")
    moved = np.flatnonzero(offsets.any(axis=1))
    fields(element, Version=100, Indexes=moved.astype(np.int32), Vertices=offsets[moved],
           Normals=np.zeros((len(moved), 3)))
    doc.connect(deformer, geometry)
    doc.connect(channel, deformer)
    doc.connect(shape, channel)
    return channel


def _clip(doc: Document, model: Model, clip: Clip, keys: dict[str, Long], channels: dict[str, Long]) -> None:
    times = np.arange(clip.frames + 1, dtype=np.int64) * TICKS_PER_FRAME
    stack, element = doc.add("AnimationStack", clip.name, label="AnimStack")
    properties(element, *[(span + end, "KTime", Long(time)) for span in ("Local", "Reference")
                          for end, time in (("Start", times[0]), ("Stop", times[-1]))])
    layer, _ = doc.add("AnimationLayer", clip.name, label="AnimLayer")
    doc.connect(layer, stack)

    def animate(owner: Long, target: str, name: str, curves: dict[str, Array]) -> None:
        group, element = doc.add("AnimationCurveNode", name, label="AnimCurveNode")
        properties(element, *[(f"d|{part}", "Number", float(values[0])) for part, values in curves.items()])
        doc.connect(group, layer)
        doc.connect(group, owner, target)
        for part, values in curves.items():
            curve, element = doc.add("AnimationCurve", "", label="AnimCurve")
            fields(element, Default=float(values[0]), KeyVer=4008, KeyTime=times,
                   KeyValueFloat=values.astype(np.float32), KeyAttrFlags=np.array([LINEAR_KEY], np.int32),
                   KeyAttrDataFloat=np.zeros(4, np.float32), KeyAttrRefCount=np.array([len(times)], np.int32))
            doc.connect(curve, group, f"d|{part}")

    for node in model.nodes:
        if node.name in clip.moves:
            places = clip.moves[node.name] + model.translation(node)
            animate(keys[node.name], "Lcl Translation", "T", dict(zip("XYZ", places.T)))
        if node.name in clip.rotations:
            animate(keys[node.name], "Lcl Rotation", "R", dict(zip("XYZ", clip.rotations[node.name].T)))
    for name, weights in clip.shapes.items():
        animate(channels[name], "DeformPercent", "DeformPercent", {"DeformPercent": weights * 100})


def write_fbx(path: Path, model: Model) -> None:
    doc = Document(FPS)
    materials = [_material(doc, material) for material in model.materials]
    keys: dict[str, Long] = {}
    for node in model.nodes:
        keys[node.name], element = doc.add("Model", node.name, "Mesh" if node.mesh else "LimbNode")
        fields(element, Version=232)
        properties(element, ("Lcl Translation", "Lcl Translation", *model.translation(node)),
                   ("Lcl Rotation", "Lcl Rotation", 0.0, 0.0, 0.0),
                   ("Lcl Scaling", "Lcl Scaling", 1.0, 1.0, 1.0), ("DefaultAttributeIndex", "int", 0))
        doc.connect(keys[node.name], keys[node.parent] if node.parent else Long(0))
    channels: dict[str, Long] = {}
    for node in model.nodes:
        if node.mesh is None:
            attribute, element = doc.add("NodeAttribute", node.name, "LimbNode")
            fields(element, TypeFlags="Skeleton")
            properties(element, ("Size", "double", 5.0))
            doc.connect(attribute, keys[node.name])
            continue
        geometry = _geometry(doc, node.name, node.mesh)
        for part in (geometry, *materials):
            doc.connect(part, keys[node.name])
        if node.mesh.weights:
            _skin(doc, geometry, node, node.mesh, model, keys)
        for name, offsets in node.mesh.shapes.items():
            channels[name] = _blend_shape(doc, geometry, name, offsets)
    for clip in model.clips:
        _clip(doc, model, clip, keys, channels)
    doc.save(path)
