"""Has Blender evaluate a field, even one that is hidden, linked or in another scene."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

from ..core.errors import GrassError
from ..core.setting import Values
from .nodes.field_nodes import BAKE
from .parts import Part, Parts, parts_of
from .scratch import in_scene, scratch


def is_rendering() -> bool:
    """Another thread then reads the file's data, so that must not change."""
    return any(map(bpy.app.is_job_running, ("RENDER", "OBJECT_BAKE")))  # type: ignore[arg-type]


def scene_of(field: Any) -> Any:
    scenes = field.users_scene
    if not scenes:
        raise GrassError(f"{field.name} is in no scene. Link it to one.")
    return bpy.context.scene if bpy.context.scene in scenes else scenes[0]


def depsgraph_of(scene: Any) -> Any:
    if scene == bpy.context.scene:
        return bpy.context.evaluated_depsgraph_get()
    with in_scene(scene):
        return bpy.context.evaluated_depsgraph_get()


@contextmanager
def evaluated(
    field: Any, *, posed: bool = False, inputs: Values | None = None
) -> Iterator[tuple[Parts, Any]]:
    """The evaluated parts and their depsgraph. With `posed`, the field gives its Bake output.

    It has the further `inputs` meanwhile.
    """
    held = {BAKE: posed} | (inputs or {})
    scene = scene_of(field)
    depsgraph = depsgraph_of(scene)
    shown = Part(field, "field").modifier.show_viewport
    if (
        shown
        and field.visible_get(view_layer=depsgraph.view_layer)
        and not (posed and field.library)
    ):
        with Part(field, "field").holding(held):
            depsgraph = depsgraph_of(scene)
            yield parts_of(field.evaluated_get(depsgraph)), depsgraph
        return
    # A copy is evaluated even if the user's object is disabled.
    with scratch() as temporary:
        copy = temporary(field.copy())
        copy.hide_viewport = False
        if copy.animation_data:
            for path in ("hide_viewport", "hide_render"):
                copy.driver_remove(path)
        part = Part(copy, "field")
        part.modifier.show_viewport = True
        part.keep_all(held)
        if scene.library:  # Nothing can be added to it.
            scene = temporary(scene.copy())
        scene.collection.objects.link(copy)
        depsgraph = depsgraph_of(scene)
        yield parts_of(copy.evaluated_get(depsgraph)), depsgraph
