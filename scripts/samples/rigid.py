"""Turns pieces into a model of rigid parts."""

from collections.abc import Sequence

import numpy as np

from model import Node, Vec3
from shapes import Piece, join, to_mesh


def part(name: str, parent: str | None, pivot: Vec3, pieces: Sequence[Piece]) -> Node:
    """The pieces are in model space, and their paints are the model's materials."""
    mesh = to_mesh(join(pieces))
    mesh.positions = mesh.positions - np.array(pivot)
    return Node(name, parent, pivot, mesh)
