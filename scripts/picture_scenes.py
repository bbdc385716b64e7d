"""The scenes that pictures.py shows, inside Blender."""

import importlib
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from grass_addon import api
from grass_addon.studio import demo_scene

context: Any = bpy.context


def viewport() -> None:
    demo_scene.clear()
    context.window_manager.grass_animate = False
    field = api.add_field(demo_scene.hills(78, 4))
    context.view_layer.objects.active = field.object
    demo_scene.daylight(context.scene)
    demo_scene.camera(context.scene, field.roots(), 0.7)
    context.view_layer.update()
    context.region_data.view_matrix = context.scene.camera.matrix_world.inverted()
    context.scene.camera.hide_set(True)
    context.scene.objects["Sun"].location.z = -10
    space = context.space_data
    space.shading.type, space.lens = "RENDERED", 60
    space.overlay.show_floor = space.overlay.show_cursor = False
    space.overlay.show_axis_x = space.overlay.show_axis_y = False


def engines(folder: str) -> None:
    """The same meadow in Blender and in both engines, through the tests' own drivers."""
    drivers: Any = importlib.import_module("engines")
    demo_scene.clear()
    field = api.add_field(demo_scene.hills(16, 1.2))
    api.set_map(field, "burn", np.pad([[1.0]], ((5, 10), (8, 7))))
    demo_scene.daylight(context.scene)
    demo_scene.camera(context.scene, field.roots(), 1.0)
    api.save_preview(Path(folder, "blender.png"), drivers.SIZE)
    drivers.in_godot(Path(folder), "", staged=True)
    drivers.in_browser(Path(folder), "", staged=True)
