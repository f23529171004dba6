"""The heightmap and the two textures of the sample terrain."""

import numpy as np

from model import Array


def _noise(size: int, roughness: float, seed: int) -> Array:
    """Tiling noise from 0 to 1. The higher the roughness, the finer its grain."""
    waves = np.hypot(*np.meshgrid(np.fft.fftfreq(size, 1.0), np.fft.fftfreq(size, 1.0))) * size
    spectrum = np.fft.fft2(np.random.RandomState(seed).standard_normal((size, size)))
    field = np.fft.ifft2(spectrum / np.maximum(waves, 2.5) ** (3 - roughness)).real
    return np.asarray((field - field.min()) / np.ptp(field))


def _grey(values: Array) -> Array:
    return np.stack([255 * values] * 3, axis=2)


def build() -> dict[str, Array]:
    """The images by file name. A track runs along z through the middle, between hills."""
    across = np.abs(np.linspace(-1, 1, 256))[None, :]
    height = _noise(256, 0.5, 3) * (0.16 + 0.84 * np.clip((across - 0.04) / 0.4, 0, 1))
    patches = _noise(256, 1.7, 5)[..., None]
    grass = (1 - patches) * np.array((70, 96, 48)) + patches * np.array((146, 146, 82))
    rock = np.clip((height[..., None] + 0.4 * patches - 0.72) / 0.16, 0, 1)
    track = np.clip((0.075 - across[..., None] - 0.06 * patches) / 0.025, 0, 1)
    color = (grass * (1 - rock) + rock * np.array((128, 122, 112))) * (1 - track) + track * np.array((142, 120, 88))
    return {"terrain_height.png": _grey(height[::2, ::2]), "terrain_base.png": color,
            "terrain_detail.png": _grey(0.5 + 0.55 * (_noise(128, 2.4, 7) - 0.5))}
