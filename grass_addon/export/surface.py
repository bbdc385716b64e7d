"""What a mesh file can say of a field's material."""

from dataclasses import dataclass
from typing import Any

from ..core import look
from ..core.settings import style_of
from ..scene import images, parts, upkeep


@dataclass(frozen=True)
class Surface:
    color: tuple[float, ...]
    """For a mesh without vertex colours."""
    roughness: float
    backlight: float
    """The share of light from behind, for Cycles, which lights only a face's true front."""
    is_unlit: bool
    png: bytes
    """The plant's texture, or nothing."""


def of(field: Any) -> Surface:
    upkeep.refresh(field, thorough=True)
    own = parts.parts_of(field)
    values, texture = parts.read(own), own["field"][images.input_title("texture")]
    style = style_of(values)
    return Surface(
        (1.0,) * 3
        if own["field"]["Has Own Colors"]
        else tuple(float(c) for c in look.ramp(values)["ramp_middle"][:3]),
        values["roughness"],
        0.0 if style == "shells" else 0.3 + max(values["backlight"][:3]),
        style == "stylized",
        texture.packed_file.data if texture and style != "shells" else b"",
    )
