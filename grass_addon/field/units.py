"""A field works in metres, whatever the scene's Unit Scale.

Its hidden objects are scaled to the scene's units for a metre, so what they read of the scene's
objects, relative to themselves, arrives in metres. All that leaves the field is scaled back.
"""

import math

import bpy

from ..blender import compat, scenes, tags
from ..core.settings.inputs import USE_UNIT_SCALE
from ..core.settings.row import Setting
from ..core.settings.table import SETTINGS
from .parts import Parts, modifier_of

_LENGTHS = {row.title for row in SETTINGS.values() if row.unit == "m"}


def metres_per_unit(parts: Parts) -> float:
    """Metres in one of the scene's units, as the field takes it."""
    return 1 / parts.ground.object.scale.x


def follow_unit_scale(parts: Parts) -> None:
    if not (homes := parts.field.object.users_scene):
        return
    unit = scenes.unit_scale(homes[0]) if parts[USE_UNIT_SCALE] else 1.0
    if not math.isclose(unit, metres_per_unit(parts), rel_tol=1e-6):
        for part in (parts.ground, parts.roots, parts.mask_samples, parts.pushers):
            part.object.scale = (1 / unit,) * 3
        _label_lengths()


def _label_lengths() -> None:
    """Blender multiplies a distance by the Unit Scale to show it, which is wrong for metres."""
    is_scaled = any(modifier_of(obj, "turf") and obj.scale.x != 1 for obj in bpy.data.objects)
    subtype = "NONE" if is_scaled else "DISTANCE"
    for tree in bpy.data.node_groups:
        if tags.role_of(tree) not in ("", "step") and not tree.library:
            items = compat.interface_items(tree)
            for title in _LENGTHS & set(items.keys()):
                if items[title].subtype != subtype:
                    items[title].subtype = subtype


def is_shown_as_distance(parts: Parts, row: Setting) -> bool:
    return compat.interface_items(parts.part(row.owner).tree)[row.title].subtype == "DISTANCE"
