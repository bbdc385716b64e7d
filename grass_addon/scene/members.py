"""The objects of the artist's collections that a field may use."""

from typing import Any

import bpy

from . import parts, stamps


def of(collection: Any, *without: Any) -> list[Any]:
    """By name. Grass is never among them."""
    found = collection.all_objects if collection else ()
    is_ours = stamps.role_of(collection)  # Only there can a deleted object linger.
    usable = (
        obj
        for obj in found
        if not (parts.is_part(obj) or stamps.role_of(obj) or (is_ours and is_deleted(obj)))
    )
    return sorted(set(usable) - set(without), key=lambda obj: obj.name)


def is_deleted(obj: Any) -> bool:
    """Delete only unlinks an object that a modifier still points at."""
    return not any(not stamps.role_of(each) for each in obj.users_collection)


def gathered(objects: list[Any]) -> Any:
    """A collection of ours with just those objects, for the nodes to read; or None."""
    if not objects:
        return None
    for collection in bpy.data.collections:
        if stamps.role_of(collection) == "members" and set(collection.objects) == set(objects):
            return collection
    made: Any = bpy.data.collections.new(".Grass Members")
    stamps.stamp(made, "members")
    for obj in objects:
        made.objects.link(obj)
    return made
