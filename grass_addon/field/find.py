"""Finds a file's fields, and those inside instanced collections, as a linked collection is."""

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix

from ..blender import tags
from .parts import is_field, try_parts


def any_fields() -> bool:
    """A file without grass pays only for this look at its node groups."""
    return any(tags.role_of(tree) == "field" for tree in bpy.data.node_groups)


def fields_in(scene: Scene) -> list[Object]:
    return [obj for obj in scene.objects if is_field(obj)] if any_fields() else []


def all_fields() -> list[Object]:
    """Of all scenes, without those that are broken or from a newer version."""
    found = dict.fromkeys(field for scene in bpy.data.scenes for field in fields_in(scene))
    return list(filter(try_parts, found))


def instanced_fields(obj: Object) -> list[Object]:
    collection = obj.instance_collection if obj.instance_type == "COLLECTION" else None
    return list(filter(is_field, collection.all_objects)) if collection else []


def is_in_place(instancer: Object) -> bool:
    assert instancer.instance_collection
    offset = Matrix.Translation(-instancer.instance_collection.instance_offset)  # type: ignore[arg-type]
    return np.allclose(np.array(instancer.matrix_world @ offset), np.eye(4), atol=1e-5)


def drawable_fields(scene: Scene) -> list[tuple[Object, Object]]:
    """The fields that the shader can draw, which works in world space.

    Each comes after the scene's object whose visibility it follows.
    """
    if not any_fields():
        return []
    found = [(field, field) for field in fields_in(scene)]
    for obj in scene.objects:
        found += [(obj, field) for field in instanced_fields(obj) if is_in_place(obj)]
    return found
