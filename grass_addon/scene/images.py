"""The generated images, packed into the file, and how node trees sample them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core import noise
from . import stamps
from .graph import Graph, Wire
from .scratch import scratch

GENERATORS: dict[str, Callable[[], np.ndarray]] = {
    "noise": noise.patches,
    "flow": noise.flow,
    "clumps": noise.clumps,
    "thatch": noise.thatch,
}


def default(role: str) -> Any:
    image = stamps.find(bpy.data.images, role)
    if image is None:
        image = from_pixels(f"Grass {role.title()}", GENERATORS[role]())
        image.pack()
        stamps.stamp(image, role)
    return image


def from_pixels(name: str, pixels: np.ndarray, *, floats: bool = False) -> Any:
    """A new image of plain numbers."""
    height, width, _ = pixels.shape
    image: Any = bpy.data.images.new(
        name, width, height, float_buffer=floats, is_data=not floats, alpha=pixels.shape[2] == 4
    )
    rgba = np.ones((height, width, 4), np.float32)
    rgba[..., : pixels.shape[2]] = pixels
    image.pixels.foreach_set(rgba.ravel())
    return image


def save_png(pixels: np.ndarray, path: Path) -> None:
    with scratch() as temporary:
        image = temporary(from_pixels("Grass Picture", pixels))
        path.touch()  # This raises the system's own error, where Blender's would be vague.
        image.file_format = "PNG"
        image.save(filepath=str(path))


def pixels_of(image: Any) -> np.ndarray:
    """(rows, columns, channels), with the bottom row first."""
    width, height = image.size
    pixels = np.empty((height, width, image.channels), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    return pixels


def sample(g: Graph, role: str, coordinate: Wire) -> Wire:
    """A repeating, linearly filtered look-up, in a geometry or a shader tree."""
    if g.tree.type == "SHADER":
        return g.node("ShaderNodeTexImage", {"Vector": coordinate}, image=default(role))
    return g.node("GeometryNodeImageTexture", {"Image": default(role), "Vector": coordinate})
