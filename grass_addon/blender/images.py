"""Passes pictures between Blender and numpy, and keeps the generated ones packed in the file."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import cast

import bpy
import numpy as np
from bpy.types import Image

from ..core.errors import GrassError
from ..core.images import card_patterns, filters, noise
from ..core.images.color import to_linear
from . import tags
from .temp_data import temporary_data

GENERATORS: dict[str, Callable[[], np.ndarray]] = {
    "noise": noise.patches,
    "flow": noise.flow,
    "clumps": noise.clumps,
    "thatch": noise.thatch,
    "strands": noise.strands,
    "white": lambda: np.ones((4, 4, 3)),
    "black": lambda: np.zeros((4, 4, 3)),
}
DEFAULTS = (*GENERATORS, *card_patterns.PATTERNS)
DIGEST = "grass_digest"
"""The property of an image or a mesh that tells whether its content has changed."""
MEAN = "grass_mean"
"""A packed image's property: the mean linear colour of what is solid, and that share of it."""


def default_image(name: str) -> Image:
    return packed_image(name, lambda: _generated(name), is_color=name in card_patterns.PATTERNS)


@cache
def _generated(name: str) -> np.ndarray:
    return (
        filters.bled(card_patterns.PATTERNS[name]())
        if name in card_patterns.PATTERNS
        else GENERATORS[name]()
    )


def digest(pixels: np.ndarray) -> str:
    """Equal for pictures that are equal in eight bits."""
    data = np.rint(pixels * 255).astype(np.uint8).tobytes()
    return f"{len(pixels)} {hashlib.sha256(data).hexdigest()[:16]}"


def packed_image(role: str, pixels: Callable[[], np.ndarray], *, is_color: bool = False) -> Image:
    """The image with that role. If the file has none, it is made."""
    image = tags.find_by_role(bpy.data.images, role)
    if image is None:
        values = filters.rgba(pixels())
        image = from_pixels(f"Grass {role.split()[0].title()}", values, is_color=is_color)
        solid = values[..., 3] > 0.5
        image[MEAN] = [
            *to_linear(values[solid][:, :3]).mean(axis=0).clip(0.01).tolist(),
            solid.mean(),
        ]
        image.pack()
        tags.set_role(image, role)
    return image


def from_pixels(
    name: str, pixels: np.ndarray, *, is_color: bool = False, floats: bool = False
) -> Image:
    """A new image: of plain numbers, of sRGB colours, or of linear floats."""
    height, width, channels = pixels.shape
    image = bpy.data.images.new(
        name,
        width,
        height,
        alpha=channels == 4,
        float_buffer=floats,
        is_data=not (is_color or floats),
    )
    rgba = np.ones((height, width, 4), np.float32)
    rgba[..., :channels] = pixels
    _write_pixels(image, rgba)
    return image


def from_png(name: str, png: bytes) -> Image:
    """The file's image with that content, or a new one."""
    for known in bpy.data.images:
        file = known.packed_file
        is_free = not (known.library or known.is_dirty or tags.role_of(known))
        if is_free and file and file.size == len(png) and packed_bytes(known) == png:
            return known
    image = bpy.data.images.new(name, 1, 1)
    image.pack(data=png, data_len=len(png))
    image.source = "FILE"
    return image


def to_png(pixels: np.ndarray) -> bytes:
    with temporary_data() as temporary:
        image = temporary(from_pixels("Grass Picture", pixels))
        image.pack()
        return packed_bytes(image)


def pixels_of(image: Image) -> np.ndarray:
    """(rows, columns, channels), with the bottom row first."""
    width, height = size_of(image)
    pixels = np.empty((height, width, image.channels), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    return pixels


def load_image(path: Path) -> Image:
    try:
        image = bpy.data.images.load(str(path), check_existing=True)
    except RuntimeError as error:
        raise GrassError(f"Cannot read {path}. Check the path.") from error
    if not all(size_of(image)):
        if not image.users:
            bpy.data.images.remove(image)
        raise GrassError(f"{path} is not an image that Blender can read. Save it as a PNG.")
    return image


def packed_bytes(image: Image) -> bytes:
    """The file that is packed into the .blend."""
    assert image.packed_file
    return cast(bytes, image.packed_file.data)


def _write_pixels(image: Image, rgba: np.ndarray) -> None:
    image.pixels.foreach_set(rgba.ravel())  # type: ignore[arg-type]


def replace_pixels(image: Image, rgba: np.ndarray) -> None:
    _write_pixels(image, rgba)
    image.pack()
    image.update_tag()


def original_of(image: Image) -> Image:
    return cast(Image, image.original)


def color_space_of(image: Image) -> bpy.types.ColorManagedInputColorspaceSettings:
    assert image.colorspace_settings
    return image.colorspace_settings


def size_of(image: Image) -> tuple[int, int]:
    """Its width and height, which are 0 if it cannot be read."""
    return cast(tuple[int, int], tuple(cast(Sequence[int], image.size)))
