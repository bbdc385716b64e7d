"""The images that a field uses: the defaults, its painted maps, and packed copies of the artist's.

Nodes, shaders and engines differ in how they treat alpha, colour spaces and missing files. All of
them read such a copy alike.
"""

from typing import Literal, NamedTuple

import bpy
import numpy as np
from bpy.types import Image

from ...blender import image_changes, images, tags
from ...core.errors import GrassError
from ...core.images import filters
from ...core.images.color import to_srgb
from ...core.settings.row import Values
from ...core.settings.styles import BLADES, Style
from ...core.settings.table import PAINTS, SETTINGS, applies, style_of

Use = Literal["cutout", "color", "data", "mask", "amount", "channels"]
"""An amount may be all black. Channels are all four as they are, even if empty."""
_COLORS = ("cutout", "color")
_LARGEST = 2048


class _Copy(NamedTuple):
    made_from: str
    role: str
    error: str


_copies: dict[tuple[int, Use, int], _Copy] = {}
"""For each source, so that an unchanged image is read once."""


def images_in_use(values: Values, notes: list[str]) -> dict[str, Image | None]:
    """By role. Each image that cannot serve adds a line to `notes`."""
    style, pattern = style_of(values), SETTINGS["card_pattern"].shown(values["card_pattern"])
    sources = {  # The setting, and the default.
        "noise": ("noise_image", "noise"),
        "flow": ("flow_image", "flow"),
        "texture": (
            "texture",
            pattern if style.has_cards else "" if style.has_roots else "strands",
        ),
        "soil": ("ground_image", "white"),
        "mask": ("mask_image", "white"),
    } | {role: (f"{role}_map", "white" if plain else "black") for role, plain in PAINTS.items()}
    used: dict[str, Image | None] = {r: images.default_image(r) for r in ("clumps", "thatch")}
    for role, (name, default) in sources.items():
        if (image := values[name]) and applies(SETTINGS[name], values):
            try:
                used[role] = packed_copy(image, use_of(name, style), largest_of(name))
            except GrassError as error:
                notes.append(f"{error}, so {SETTINGS[name].label_in_messages} is ignored.")
        used[role] = used.get(role) or (images.default_image(default) if default else None)
    return used


def use_of(setting: str, style: Style = BLADES) -> Use:
    if setting == "texture" and style.has_roots:
        return "cutout"
    if setting in ("flatten_map", "cut_map", "burn_map"):
        return "amount"
    if setting in ("mask_image", "density_map", "growth_map"):
        return "mask"
    return "color" if setting == "ground_image" else "data"


def largest_of(setting: str) -> int:
    """Pixels across. A density map must hold the paths of an open world."""
    return _LARGEST * (2 if setting == "density_map" else 1)


def packed_copy(image: Image, use: Use, largest: int = _LARGEST) -> Image:
    """An image that cannot serve is an error. One of our own painted maps is used as it is."""
    if tags.is_painted(image) and all(images.size_of(image)):
        return image
    key, made_from = (image.session_uid, use, largest), image_changes.fingerprint(image)
    if (known := _copies.get(key)) and known.made_from == made_from:
        if known.error:
            raise GrassError(known.error)
        if copy := tags.find_by_role(bpy.data.images, known.role):
            return copy
    image_changes.follow_file(image)
    try:
        pixels = encoded_pixels(image, use, largest)
    except GrassError as error:
        _copies[key] = _Copy(made_from, "", str(error))
        raise
    _copies[key] = _Copy(made_from, role := f"{use} {images.digest(pixels)}", "")
    return images.packed_image(role, lambda: filters.bled(pixels), is_color=use in _COLORS)


def encoded_pixels(image: Image, use: Use, largest: int = _LARGEST) -> np.ndarray:
    """RGBA as a PNG would hold it: sRGB for colours, and the file's own numbers for data."""
    if not (all(images.size_of(image)) and image.has_data):
        raise GrassError(f"The image {image.name} is missing or cannot be read")
    pixels, space = images.pixels_of(image), images.color_space_of(image)
    has_transparency = pixels.shape[-1] == 4 and image.alpha_mode not in ("NONE", "CHANNEL_PACKED")
    is_premultiplied = image.is_float and not space.is_data
    is_layer = use in ("mask", "amount") and has_transparency and pixels[..., 3].min() < 1
    if is_layer and not is_premultiplied:  # So that scaling down ignores what does not show.
        pixels[..., :3] *= pixels[..., 3:]
    pixels = filters.rgba(filters.fitted(pixels, largest))
    if is_layer or (is_premultiplied and image.alpha_mode != "CHANNEL_PACKED"):
        pixels[..., :3] /= np.maximum(pixels[..., 3:], 1e-4)
    if image.is_float and (use in _COLORS or space.name == "sRGB"):  # Blender has made it linear.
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
    if use != "amount" and filters.is_blank(pixels):
        raise GrassError(f"The image {image.name} is empty")
    return pixels
