"""Hides a field behind the mesh that was made of it, until the artist shows it again."""

from bpy.types import Object

from ...blender import scenes

_MARK = "grass_standby"


def hide_converted(field: Object) -> None:
    if not field.hide_render:
        field[_MARK], field.hide_render = True, True
    field.hide_set(True)


def render_if_shown(field: Object) -> None:
    """An eye shows an object only in the viewport. A field that it brings back must render too."""
    if not field.get(_MARK):
        return
    every = (layer for scene in field.users_scene for layer in scene.view_layers)
    if not any(
        field.hide_get(view_layer=each) for each in every if scenes.is_in_layer(each, field)
    ):
        del field[_MARK]
        field.hide_render = False
