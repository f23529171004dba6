"""Writes 8-bit RGB PNG files with no metadata or colour management."""

import struct
import zlib
from pathlib import Path

import numpy as np

from model import Array


def write_png(path: Path, image: Array) -> None:
    """`image` is (rows, columns, 3), from 0 to 255, with row 0 at the bottom."""
    pixels = np.clip(np.round(image[::-1]), 0, 255).astype(np.uint8)
    height, width, _ = pixels.shape
    rows = b"".join(b"\0" + row.tobytes() for row in pixels)
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
              b"IDAT" + zlib.compress(rows, 9), b"IEND")
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks))
