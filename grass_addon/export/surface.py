"""What a mesh file can say of a field's material."""

from dataclasses import dataclass

from bpy.types import Object

from ..blender import images
from ..core.settings.inputs import FIELD_IMAGES, HAS_OWN_COLORS
from ..core.settings.table import style_of
from ..core.shading import uniforms
from ..field import parts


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


def read_surface(field: Object) -> Surface:
    original = parts.Parts(field)
    values, texture = original.read_settings(), original[FIELD_IMAGES["texture"]]
    style = style_of(values)
    return Surface(
        (1.0,) * 3
        if original[HAS_OWN_COLORS]
        else tuple(float(c) for c in uniforms.ramp(values)["ramp_middle"][:3]),
        values["roughness"],
        0.0 if not style.has_roots else 0.3 + max(values["backlight"][:3]),
        style.is_unlit,
        images.packed_bytes(texture) if texture and style.has_roots else b"",
    )
