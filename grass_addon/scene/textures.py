"""The artist's images, as packed copies that every target reads alike.

Nodes, shaders and engines differ in how they treat alpha, colour spaces and missing files.
"""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core import pictures
from ..core.color import to_srgb
from ..core.errors import GrassError
from . import images, stamps

_COLORS = ("cutout", "color")
_LARGEST = 2048
_copies: dict[tuple[int, str, int], str] = {}
"""The role of each source's copy, so that an unchanged image is read once."""


def use_of(setting: str, style: str) -> str:
    if setting == "texture" and style != "shells":
        return "cutout"
    if setting in ("flatten_map", "cut_map", "burn_map"):
        return "amount"
    if setting in ("mask_image", "density_map", "growth_map"):
        return "mask"
    return "color" if setting == "ground_image" else "data"


def largest_of(setting: str) -> int:
    """Pixels across. A density map must hold the paths of an open world."""
    return _LARGEST * (2 if setting == "density_map" else 1)


def loaded(path: Path) -> Any:
    try:
        image: Any = bpy.data.images.load(str(path), check_existing=True)
    except RuntimeError as error:
        raise GrassError(f"Cannot read {path}. Check the path.") from error
    if not all(image.size):
        if not image.users:
            bpy.data.images.remove(image)
        raise GrassError(f"{path} is not an image that Blender can read. Save it as a PNG.")
    return image


def forget(image: Any = None) -> None:
    """Call when an image, or any image, may have changed."""
    for key in [key for key in _copies if image is None or key[0] == image.session_uid]:
        del _copies[key]


def prepared(image: Any, use: str, largest: int = _LARGEST) -> Any:
    """A copy to use as "cutout", "color", "data", "mask", or "amount", for which black is fine.

    An image that cannot serve is an error. One of our own painted maps is used as it is.
    """
    if stamps.is_painted(image) and all(image.size):
        return image
    key = image.session_uid, use, largest
    if not (copy := stamps.find(bpy.data.images, _copies.get(key, "?"))):
        pixels = encoded(image, use, largest)
        _copies[key] = f"{use} {images.digest(pixels)}"
        copy = images.packed(_copies[key], lambda: pictures.bled(pixels), is_color=use in _COLORS)
    return copy


def encoded(image: Any, use: str, largest: int = _LARGEST) -> np.ndarray:
    """RGBA as a PNG would hold it: sRGB for colours, and the file's own numbers for data.

    Besides those of `prepared`, the use may be "channels": all four as they are, even if empty.
    """
    if not (all(image.size) and image.has_data):
        raise GrassError(f"The image {image.name} is missing or cannot be read")
    pixels = images.pixels_of(image)
    has_transparency = pixels.shape[-1] == 4 and image.alpha_mode not in ("NONE", "CHANNEL_PACKED")
    is_premultiplied = image.is_float and not image.colorspace_settings.is_data
    is_layer = use in ("mask", "amount") and has_transparency and pixels[..., 3].min() < 1
    if is_layer and not is_premultiplied:  # So that scaling down ignores what does not show.
        pixels[..., :3] *= pixels[..., 3:]
    pixels = pictures.rgba(pictures.fitted(pixels, largest))
    if is_layer or (is_premultiplied and image.alpha_mode != "CHANNEL_PACKED"):
        pixels[..., :3] /= np.maximum(pixels[..., 3:], 1e-4)
    # Blender has made a float image linear.
    if image.is_float and (use in _COLORS or image.colorspace_settings.name == "sRGB"):
        pixels[..., :3] = to_srgb(pixels[..., :3].clip(0, 1))
    if use == "channels":
        return pixels
    if is_layer:
        # Dark strokes on a clear layer take grass away. Light ones are where it grows.
        strokes = pixels[pixels[..., 3] > 0.1, 0]
        takes_away = use == "mask" and len(strokes) > 0 and strokes.max() < 0.5
        pixels[..., :3] = pixels[..., :3] * pixels[..., 3:] + takes_away * (1 - pixels[..., 3:])
    if use in ("mask", "amount") or (use != "cutout" and pixels[..., 3].any()):
        pixels[..., 3] = 1
    if use != "amount" and pictures.is_blank(pixels):
        raise GrassError(f"The image {image.name} is empty")
    return pixels
