"""Paints a field's maps with Blender's own brush."""

import bpy

from ..blender import compat, scenes
from ..core.settings.table import PAINTS
from ..field.tools import paint_mode
from .field import Field, editable, updated
from .status import FieldStatus


def start_painting(field: Field, name: str) -> None:
    """Enters Texture Paint on that map, and makes the map if the field has none."""
    paint_mode.start(bpy.context, editable(field), name)
    updated(field)


def finish_painting() -> None:
    """Returns to Object Mode, and gives the artist's paint settings back."""
    paint_mode.finish(bpy.context)


def is_painting() -> bool:
    """Whether a field is being painted, and not some texture of the artist's."""
    active = scenes.current_layer().objects.active
    return bpy.context.mode == "PAINT_TEXTURE" and bool(paint_mode.field_of(active))


def map_being_painted(status: FieldStatus) -> str | None:
    image = compat.image_paint(scenes.current_scene()).canvas if is_painting() else None
    return next((name for name in PAINTS if image and image == status.values[f"{name}_map"]), None)
