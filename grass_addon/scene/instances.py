"""Fields inside instanced collections, which is how Blender links a collection."""

from typing import Any

import numpy as np
from mathutils import Matrix

from . import parts


def fields_of(obj: Any) -> list[Any]:
    collection = obj.instance_collection if obj.instance_type == "COLLECTION" else None
    return list(filter(parts.is_field, collection.all_objects)) if collection else []


def is_in_place(obj: Any) -> bool:
    placement = obj.matrix_world @ Matrix.Translation(-obj.instance_collection.instance_offset)
    return np.allclose(placement, np.eye(4), atol=1e-5)


def drawable(scene: Any) -> list[tuple[Any, Any]]:
    """The fields that the shader can draw, which works in world space.

    Each comes after the scene's object whose visibility it follows.
    """
    if not parts.any_fields():
        return []
    found = [(field, field) for field in parts.fields_in(scene)]
    for obj in scene.objects:
        found += [(obj, field) for field in fields_of(obj) if is_in_place(obj)]
    return found
