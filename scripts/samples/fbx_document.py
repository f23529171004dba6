"""The FBX 7.4 record tree and object graph, on top of Blender's binary encoder."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from io_scene_fbx import encode_bin

VERSION = 7400
CREATOR = "Rigscope sample generator"


class Long(int):
    """An integer that is stored in 64 bits."""


def record(parent: Any, name: str, *values: Any) -> Any:
    """Appends a record; each value's Python type or dtype picks its FBX type."""
    element = encode_bin.FBXElem(name.encode())
    parent.elems.append(element)
    for value in values:
        if isinstance(value, np.ndarray):
            getattr(element, f"add_{value.dtype.name}_array")(value.ravel().tolist())
        elif isinstance(value, Long):
            element.add_int64(value)
        elif isinstance(value, int):
            element.add_int32(value)
        elif isinstance(value, float):
            element.add_float64(value)
        elif isinstance(value, bytes):
            element.add_bytes(value)
        else:
            element.add_string_unicode(value)
    return element


def fields(parent: Any, **values: Any) -> None:
    for name, value in values.items():
        record(parent, name, value)


def properties(parent: Any, *rows: tuple[Any, ...]) -> None:
    """Each row is a name, an FBX type and the values."""
    plain = {"int": "Integer", "double": "Number", "KTime": "Time", "enum": "", "bool": ""}
    table = record(parent, "Properties70")
    for name, kind, *values in rows:
        record(table, "P", name, kind, plain.get(kind, ""), "" if kind in plain else "A", *values)


class Document:
    """A y-up scene in metres. Ids are sequential and there is no timestamp, so output is repeatable."""

    def __init__(self, fps: int) -> None:
        self._root = encode_bin.FBXElem(b"")
        self._kinds: list[str] = []
        fields(record(self._root, "FBXHeaderExtension"), FBXHeaderVersion=1003, FBXVersion=VERSION,
               Creator=CREATOR)
        # The encoder replaces the first two with fixed values.
        fields(self._root, FileId=b"", CreationTime="", Creator=CREATOR)
        settings = record(self._root, "GlobalSettings")
        fields(settings, Version=1000)
        properties(settings, ("UpAxis", "int", 1), ("UpAxisSign", "int", 1), ("FrontAxis", "int", 2),
                   ("FrontAxisSign", "int", 1), ("CoordAxis", "int", 0), ("CoordAxisSign", "int", 1),
                   ("UnitScaleFactor", "double", 100.0), ("OriginalUnitScaleFactor", "double", 100.0),
                   ("TimeMode", "enum", 6 if fps == 30 else 14), ("CustomFrameRate", "double", float(fps)))
        documents = record(self._root, "Documents")
        fields(documents, Count=1)
        fields(record(documents, "Document", Long(1), "Scene", "Scene"), RootNode=Long(0))
        self._definitions = record(self._root, "Definitions")
        self._objects = record(self._root, "Objects")
        self._connections = record(self._root, "Connections")

    def add(self, kind: str, name: str, subtype: str = "", label: str = "") -> tuple[Long, Any]:
        """Returns the new object's id and record. `label` is its class, where that is not `kind`."""
        self._kinds.append(kind)
        key = Long(1000 + len(self._kinds))
        return key, record(self._objects, kind, key, f"{name}\0\1{label or kind}", subtype)

    def connect(self, child: Long, parent: Long, target: str = "") -> None:
        """Readers order siblings by their connections. `target` names a property of the parent."""
        record(self._connections, "C", *(("OP", child, parent, target) if target else ("OO", child, parent)))

    def save(self, path: Path) -> None:
        fields(self._definitions, Version=100, Count=len(self._kinds))
        for kind, count in Counter(self._kinds).items():
            fields(record(self._definitions, "ObjectType", kind), Count=count)
        encode_bin.write(str(path), self._root, VERSION)
