"""The scenes that pictures.py shows, inside Blender."""

from typing import Any

import bpy

from grass_addon import api
from grass_addon.scene import stage

context: Any = bpy.context


def viewport() -> None:
    stage.clear()
    context.window_manager.grass_animate = False
    field = api.add_field(stage.hills(78, 4))
    context.view_layer.objects.active = field.object
    stage.daylight(context.scene)
    stage.camera(context.scene, field.roots(), 0.7)
    context.view_layer.update()
    context.region_data.view_matrix = context.scene.camera.matrix_world.inverted()
    context.scene.camera.hide_set(True)
    context.scene.objects["Sun"].location.z = -10
    space = context.space_data
    space.shading.type, space.lens = "RENDERED", 60
    space.overlay.show_floor = space.overlay.show_cursor = False
    space.overlay.show_axis_x = space.overlay.show_axis_y = False
