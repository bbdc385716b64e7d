"""Brings fields of older formats, and from other files, up to date."""

import bpy
from bpy.types import Object

from ..blender import scenes, tags
from ..core.settings.inputs import OF_SETTING, USE_UNIT_SCALE, InputValues
from ..nodes.trees import rebuild_old
from . import duplicate
from .parts import ON_OBJECT, Parts, is_field, try_parts


def adopt(field: Object) -> None:
    """For a field that came from another file: all its objects become this file's, and current."""
    parts = Parts(field)
    if any(part.object.library or part.tree.library for part in parts):
        duplicate.make_independent(field)
        parts = Parts(field)
    if any(part.format < tags.FORMAT for part in parts):
        upgrade()


def upgrade() -> None:
    """Brings all of this file's own fields to the current format. They keep their look."""
    fields = [obj for obj in bpy.data.objects if not obj.library and is_field(obj)]
    carried = {
        parts.field.object: _values_to_carry(parts)
        for parts in filter(None, map(try_parts, fields))
        if any(part.format < tags.FORMAT and not part.tree.library for part in parts)
    }
    rebuild_old()
    for field, values in carried.items():
        parts = Parts(field)
        for key, value in values.items():
            if key in (part := parts.part(key.owner)) and not part.object.library:
                part[key] = value


def _values_to_carry(parts: Parts) -> InputValues:
    """Blender keeps the values of the inputs that stay, and gives a new one its default."""
    values: InputValues = {
        key: parts[key]  # That of a setting which the field lacks is the neutral one.
        for key in OF_SETTING.values()
        if key in ON_OBJECT or key not in parts.part(key.owner)
    }
    # In a scene in metres it has no effect yet, so the field may as well follow a later change.
    if all(scenes.unit_scale(scene) == 1 for scene in parts.field.object.users_scene):
        values.pop(USE_UNIT_SCALE, None)
    return values
