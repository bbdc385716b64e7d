"""What can be a ground."""

from typing import Any

import bpy

from ..core.errors import GrassError
from .parts import is_field

_SURFACES = ("MESH", "CURVE", "SURFACE", "FONT", "META")


def can_be(obj: Any) -> bool:
    has_surface = obj.type in _SURFACES or obj.instance_collection is not None
    return has_surface and not is_field(obj)


def check(ground: Any) -> None:
    if not isinstance(ground, bpy.types.Object):
        raise GrassError(f"The ground must be a mesh object, not {ground!r}.")
    if not can_be(ground):
        what = "grass" if is_field(ground) else f"of type {ground.type.lower()}"
        raise GrassError(f"{ground.name} is {what}, and has no faces to grow on. Choose a mesh.")
    if not ground.users_scene:
        raise GrassError(f"The ground {ground.name} is in no scene. Link it to one.")


def collection_for(ground: Any, scene: Any) -> Any:
    """The ground's own collection, so that hiding that hides both."""
    own = (c for c in ground.users_collection if not (c.library or c.override_library))
    return next((c for c in own if c in scene.collection.children_recursive), scene.collection)
