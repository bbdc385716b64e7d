"""Passes pictures between Blender and numpy, and keeps the generated ones packed in the file."""

import hashlib
from collections.abc import Callable
from functools import cache
from typing import Any

import bpy
import numpy as np

from ..core import cards, noise, pictures
from ..core.color import to_linear
from . import stamps
from .scratch import scratch

GENERATORS: dict[str, Callable[[], np.ndarray]] = {
    "noise": noise.patches,
    "flow": noise.flow,
    "clumps": noise.clumps,
    "thatch": noise.thatch,
    "strands": noise.strands,
    "white": lambda: np.ones((4, 4, 3)),
    "black": lambda: np.zeros((4, 4, 3)),
}
DEFAULTS = (*GENERATORS, *cards.PATTERNS)
DIGEST = "grass_digest"
"""The property of an image or a mesh that tells whether its content has changed."""
MEAN = "grass_mean"
"""A packed image's property: the mean linear colour of what is solid, and that share of it."""


def default(name: str) -> Any:
    return packed(name, lambda: _generated(name), is_color=name in cards.PATTERNS)


@cache
def _generated(name: str) -> np.ndarray:
    return pictures.bled(cards.PATTERNS[name]()) if name in cards.PATTERNS else GENERATORS[name]()


def digest(pixels: np.ndarray) -> str:
    """Equal for pictures that are equal in eight bits."""
    data = np.rint(pixels * 255).astype(np.uint8).tobytes()
    return f"{len(pixels)} {hashlib.sha256(data).hexdigest()[:16]}"


def packed(role: str, pixels: Callable[[], np.ndarray], *, is_color: bool = False) -> Any:
    """The image with that role. If the file has none, it is made."""
    image = stamps.find(bpy.data.images, role)
    if image is None:
        values = pictures.rgba(pixels())
        image = from_pixels(f"Grass {role.split()[0].title()}", values, is_color=is_color)
        solid = values[..., 3] > 0.5
        image[MEAN] = [
            *to_linear(values[solid][:, :3]).mean(axis=0).clip(0.01).tolist(),
            solid.mean(),
        ]
        image.pack()
        stamps.stamp(image, role)
    return image


def from_pixels(
    name: str, pixels: np.ndarray, *, is_color: bool = False, floats: bool = False
) -> Any:
    """A new image: of plain numbers, of sRGB colours, or of linear floats."""
    height, width, channels = pixels.shape
    image: Any = bpy.data.images.new(
        name,
        width,
        height,
        alpha=channels == 4,
        float_buffer=floats,
        is_data=not (is_color or floats),
    )
    rgba = np.ones((height, width, 4), np.float32)
    rgba[..., :channels] = pixels
    image.pixels.foreach_set(rgba.ravel())
    return image


def from_png(name: str, png: bytes) -> Any:
    """The file's image with that content, or a new one."""
    for known in bpy.data.images:
        file = known.packed_file
        is_free = not (known.library or known.is_dirty or stamps.role_of(known))
        if is_free and file and file.size == len(png) and file.data == png:
            return known
    image: Any = bpy.data.images.new(name, 1, 1)
    image.pack(data=png, data_len=len(png))
    image.source = "FILE"
    return image


def to_png(pixels: np.ndarray) -> bytes:
    with scratch() as temporary:
        image = temporary(from_pixels("Grass Picture", pixels))
        image.pack()
        return image.packed_file.data


def pixels_of(image: Any) -> np.ndarray:
    """(rows, columns, channels), with the bottom row first."""
    width, height = image.size
    pixels = np.empty((height, width, image.channels), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    return pixels


def input_title(role: str) -> str:
    return f"{role.title()} in Use"
