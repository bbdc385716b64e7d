"""A field works in metres, whatever the scene's Unit Scale.

Its hidden objects are scaled to the scene's units for a metre, so what they read of the scene's
objects, relative to themselves, arrives in metres. All that leaves the field is scaled back.
"""

import math
from typing import Any

import bpy

from ..core.setting import Owner
from ..core.settings import SETTINGS
from . import stamps
from .parts import Parts, modifier_of

_READERS: tuple[Owner, ...] = ("turf", "roots", "probes", "pushers")
_LENGTHS = {row.title for row in SETTINGS.values() if row.unit == "m"}


def of_scene(scene: bpy.types.Scene) -> float:
    """Metres in one of its units."""
    settings = scene.unit_settings
    return 1.0 if settings.system == "NONE" else settings.scale_length


def of_field(own: Parts) -> float:
    """Metres in one of the scene's units, as the field takes it."""
    return 1 / own["turf"].object.scale.x


def follow_scene(own: Parts) -> None:
    scenes = own["field"].object.users_scene
    if not scenes:
        return
    unit = of_scene(scenes[0]) if own["field"]["Use Unit Scale"] else 1.0
    if not math.isclose(unit, of_field(own), rel_tol=1e-6):
        for owner in _READERS:
            own[owner].object.scale = (1 / unit,) * 3
        _label_lengths()


def _label_lengths() -> None:
    """Blender multiplies a distance by the Unit Scale to show it, which is wrong for metres."""
    is_scaled = any(modifier_of(obj, "turf") and obj.scale.x != 1 for obj in bpy.data.objects)
    subtype = "NONE" if is_scaled else "DISTANCE"
    trees: Any = bpy.data.node_groups
    for tree in (each for each in trees if stamps.role_of(each) not in (None, "step")):
        for title in _LENGTHS & set(tree.interface.items_tree.keys()) if not tree.library else ():
            if (socket := tree.interface.items_tree[title]).subtype != subtype:
                socket.subtype = subtype


def shows_distance(own: Parts, owner: Owner, title: str) -> bool:
    return own[owner].modifier.node_group.interface.items_tree[title].subtype == "DISTANCE"
