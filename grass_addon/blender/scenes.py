"""A scene's time, units, view layers and depsgraph."""

from typing import cast

import bpy
from bpy.types import Depsgraph, LayerCollection, Object, Scene, ViewLayer, Window, WindowManager

from ..core.errors import GrassError
from .temp_data import in_scene


def current_scene() -> Scene:
    return cast(Scene, bpy.context.scene)


def current_layer() -> ViewLayer:
    return cast(ViewLayer, bpy.context.view_layer)


def open_windows() -> list[Window]:
    return list(cast(WindowManager, bpy.context.window_manager).windows)


def scene_of(obj: Object) -> Scene:
    """The current one, if it has the object."""
    scenes = obj.users_scene
    if not scenes:
        raise GrassError(f"{obj.name} is in no scene. Link it to one.")
    return current_scene() if current_scene() in scenes else scenes[0]


def depsgraph_of(scene: Scene) -> Depsgraph:
    if scene == bpy.context.scene:
        return bpy.context.evaluated_depsgraph_get()
    with in_scene(scene):
        return bpy.context.evaluated_depsgraph_get()


def current_seconds(scene: Scene) -> float:
    """What the Scene Time node gives."""
    return scene.frame_current_final * frame_seconds(scene)


def frame_seconds(scene: Scene) -> float:
    return scene.render.fps_base / scene.render.fps


def go_to_frame(scene: Scene, frame: int) -> None:
    if scene.frame_current != frame:
        scene.frame_set(frame)


def unit_scale(scene: Scene) -> float:
    """Metres in one of its units."""
    settings = scene.unit_settings
    return 1.0 if settings.system == "NONE" else settings.scale_length


def rendered_objects(layer: ViewLayer) -> set[Object]:
    def below(branch: LayerCollection) -> set[Object]:
        if branch.exclude or branch.collection.hide_render:
            return set()
        return set(branch.collection.objects).union(*map(below, branch.children))

    return {obj for obj in below(layer.layer_collection) if not obj.hide_render}


def is_in_layer(layer: ViewLayer, obj: Object) -> bool:
    """Not by name: a linked object may have the same."""
    return obj in layer.objects.values()


def is_rendering() -> bool:
    """Another thread then reads the file's data, so that must not change."""
    return bpy.app.is_job_running("RENDER") or bpy.app.is_job_running("OBJECT_BAKE")
