"""What the artist's selection means: which field to work on, and where a new one should grow."""

import bpy
from bpy.types import Collection, Object

from ..blender import scenes
from ..core.errors import GrassError
from ..core.settings.inputs import GROUND_OBJECT, GROUNDS_IN_USE
from ..field import find, grounds, parts
from ..field.tools import paint_mode
from .field import Field


def selectable_fields() -> list[Object]:
    """The objects of the current scene's fields. Unlike `api.fields`, a panel may call this."""
    return find.fields_in(scenes.current_scene())


def active_field() -> Object | None:
    """The active object if it is a field, or else the field whose ground or blade it is."""
    obj = scenes.current_layer().objects.active
    if obj is None or parts.is_field(obj):
        return obj
    if painted := paint_mode.field_of(obj):
        return painted
    for candidate in filter(None, map(parts.try_parts, selectable_fields())):
        several = candidate[GROUNDS_IN_USE]
        below = several.objects.values() if several else [candidate[GROUND_OBJECT]]
        if obj in (*below, candidate.blade.object, candidate.cylinder.object):
            return candidate.field.object
    return None


def selected_meshes() -> list[Object]:
    """The selected objects that have a surface, and so can be a ground or a plant."""
    return list(filter(grounds.can_be_ground, bpy.context.selected_objects or ()))


def selected_ground() -> Object | Collection | list[Object]:
    """For a new field: the active field's ground, or else the selected meshes."""
    active = scenes.current_layer().objects.active
    if active and parts.is_field(active):
        values = Field(active).settings()
        active = values["grounds"] or values["ground"]
    elif len(several := selected_meshes()) > 1:
        return several
    if active is None:
        raise GrassError("There is no ground. Select the mesh that the grass should grow on.")
    return active


def select_only(obj: Object) -> None:
    """Does nothing outside Object Mode, or for an object that the view layer lacks."""
    layer = scenes.current_layer()
    if bpy.context.mode == "OBJECT" and scenes.is_in_layer(layer, obj):
        for other in bpy.context.selected_objects or ():
            other.select_set(False)
        obj.select_set(True)
        layer.objects.active = obj
