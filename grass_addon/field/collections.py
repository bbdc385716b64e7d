"""The objects of the artist's collections that a field may use."""

import bpy
from bpy.types import Collection, Object

from ..blender import tags
from .parts import is_part


def list_members(collection: Collection | None, *without: Object) -> list[Object]:
    """By name. Grass is never among them."""
    is_ours = tags.role_of(collection)  # Only there can a deleted object linger.
    usable = (
        obj
        for obj in (collection.all_objects if collection else ())
        if not (is_part(obj) or tags.role_of(obj) or (is_ours and is_deleted(obj)))
    )
    return sorted(set(usable) - set(without), key=lambda obj: obj.name)


def is_deleted(obj: Object) -> bool:
    """Delete only unlinks an object that a modifier still points at."""
    return all(map(tags.role_of, obj.users_collection))


def collection_of(objects: list[Object]) -> Collection | None:
    """One of ours with just those objects, for the nodes to read."""
    if not objects:
        return None
    for collection in bpy.data.collections:
        if tags.role_of(collection) == "members" and set(collection.objects) == set(objects):
            return collection
    return new_collection(".Grass Members", "members", objects)


def new_collection(name: str, role: str, objects: list[Object]) -> Collection:
    collection = bpy.data.collections.new(name)
    tags.set_role(collection, role)
    for obj in dict.fromkeys(objects):
        collection.objects.link(obj)
    return collection
