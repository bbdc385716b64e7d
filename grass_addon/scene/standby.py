"""Hides a field behind the mesh that was made of it, until the artist shows it again."""

from typing import Any

from . import layers

_MARK = "grass_standby"


def enter(field: Any) -> None:
    if not field.hide_render:
        field[_MARK], field.hide_render = True, True
    field.hide_set(True)


def follow(field: Any) -> None:
    """An eye shows an object only in the viewport. A field that it brings back must render too."""
    if _MARK not in field:
        return
    every = (layer for scene in field.users_scene for layer in scene.view_layers)
    if not any(field.hide_get(view_layer=each) for each in every if layers.is_in(each, field)):
        del field[_MARK]
        field.hide_render = False
