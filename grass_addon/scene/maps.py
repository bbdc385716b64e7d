"""Chooses the images that a field uses: the artist's, or the defaults."""

from typing import Any

from ..core.errors import GrassError
from ..core.setting import Values
from ..core.settings import PAINTS, SETTINGS, applies, style_of
from . import images, textures


def chosen(values: Values, notes: list[str]) -> dict[str, Any]:
    """By role. Each image that cannot serve adds a line to `notes`."""
    style, pattern = style_of(values), SETTINGS["card_pattern"].shown(values["card_pattern"])
    sources = {  # The setting, and the default.
        "noise": ("noise_image", "noise"),
        "flow": ("flow_image", "flow"),
        "texture": ("texture", {"cards": pattern, "shells": "strands"}.get(style)),
        "soil": ("ground_image", "white"),
        "mask": ("mask_image", "white"),
    } | {role: (f"{role}_map", "white" if plain else "black") for role, plain in PAINTS.items()}
    maps = {role: images.default(role) for role in ("clumps", "thatch")}
    for role, (name, default) in sources.items():
        if (image := values[name]) and applies(SETTINGS[name], values):
            try:
                use, largest = textures.use_of(name, style), textures.largest_of(name)
                maps[role] = textures.prepared(image, use, largest)
            except GrassError as error:
                notes.append(f"{error}, so {SETTINGS[name].title} is ignored.")
        maps[role] = maps.get(role) or (default and images.default(default))
    return maps
