"""Brings a level into the scene from another .blend, ready for new grass."""

import math
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Object, Scene

from ..blender import scenes, tags
from ..field import collections, grounds, parts


def append_level(scene: Scene, path: Path, *, sets_units: bool) -> None:
    """What its first scene does not render comes hidden. Its scenes and its grass do not come.

    With `sets_units` the scene takes the file's Unit Scale. Otherwise the objects are scaled.
    """
    libraries: Any = bpy.data.libraries  # The stubs do not know that `load` is a context manager.
    with libraries.load(str(path)) as (source, target):
        for kind in ("objects", "collections", "materials", "worlds", "scenes"):
            setattr(target, kind, getattr(source, kind))
    objects = list(filter(None, target.objects))
    grass = [obj for obj in objects if parts.is_part(obj)]
    shown = (
        scenes.rendered_objects(target.scenes[0].view_layers[0]) if target.scenes else set(objects)
    )
    instanced = {
        each for obj in objects for each in collections.list_members(obj.instance_collection)
    }
    unit = scenes.unit_scale(target.scenes[0] if target.scenes else scene)
    if sets_units:
        scene.unit_settings.scale_length = unit
    for obj in objects:
        if obj not in grass and not tags.role_of(obj) and (obj in shown or obj not in instanced):
            obj.hide_render |= obj not in shown
            scene.collection.objects.link(obj)
    if not math.isclose(scale := unit / scenes.unit_scale(scene), 1, rel_tol=1e-6):
        _scale(scene, [obj for obj in objects if obj.users_scene and not obj.parent], scale)
    bpy.data.batch_remove([*target.scenes, *grass])


def possible_grounds(scene: Scene) -> dict[str, Object]:
    """The objects that grass could grow on, by name."""
    return {obj.name: obj for obj in scene.objects if grounds.can_be_ground(obj)}


def _scale(scene: Scene, objects: list[Object], scale: float) -> None:
    """Through a parent, which also scales their animation."""
    parent = bpy.data.objects.new("Unit Scale", None)
    parent.scale = (scale,) * 3
    scene.collection.objects.link(parent)
    for obj in objects:
        obj.parent = parent
