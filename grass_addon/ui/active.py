"""Which field the panel and the operators act on."""

from typing import Any

from ..blender import scenes
from ..core.settings.inputs import GROUND_OBJECT, GROUNDS_IN_USE
from ..field import find, parts
from ..field.tools import paint_mode


def field(context: Any) -> Any:
    """The active object if it is a field; else the field that it is the ground or the blade of."""
    obj = context.view_layer.objects.active
    if obj is None or parts.is_field(obj):
        return obj
    if painted := paint_mode.field_of(obj):
        return painted
    for candidate in filter(parts.try_parts, find.fields_in(context.scene)):
        own = parts.Parts(candidate)
        several = own[GROUNDS_IN_USE]
        grounds = several.objects.values() if several else [own[GROUND_OBJECT]]
        if obj in (*grounds, own.blade.object, own.cylinder.object):
            return candidate
    return None


def select(context: Any, obj: Any) -> None:
    if context.mode == "OBJECT" and scenes.is_in_layer(context.view_layer, obj):
        for other in context.selected_objects:
            other.select_set(False)
        obj.select_set(True)
        context.view_layer.objects.active = obj


def live(context: Any, field: Any) -> parts.Parts | None:
    """A hidden field may not have been evaluated, and a panel may not do that."""
    is_shown = context.view_layer.depsgraph and field.visible_get()
    if is_shown and parts.modifier_of(field, "field").show_viewport:
        # Not `evaluated_depsgraph_get`, which lets other threads run. If a render starts during a
        # panel's draw, 4.3 refuses all changes from Python from then on.
        return parts.Parts(field.evaluated_get(context.view_layer.depsgraph))
    return None
