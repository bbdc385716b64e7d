"""Checks the values of the settings that point at Blender data."""

from pathlib import Path
from typing import Any

import bpy

from ..core.errors import GrassError
from ..core.settings import SETTINGS
from . import images, parts, stamps, textures


def checked(name: str, value: Any) -> Any:
    kind = SETTINGS[name].kind
    if value is None or SETTINGS[name].is_number or kind == "text":
        return value
    if kind == "image":
        textures.forget(found := image(name, value))
        return found
    if kind == "collection" and isinstance(value, list | tuple):
        return _collection(name, value)
    if not isinstance(value, getattr(bpy.types, kind.title())):
        raise GrassError(
            f"{name} must be {'an' if kind == 'object' else 'a'} {kind}, not {value!r}."
        )
    if value.is_embedded_data:
        raise GrassError(f"{name} cannot be a scene's own collection. Give a list of its objects.")
    if kind == "object" and parts.is_part(value):
        raise GrassError(f"{name} cannot be grass. Choose another object.")
    return value


def _collection(name: str, objects: Any) -> Any:
    if not all(isinstance(obj, bpy.types.Object) for obj in objects):
        raise GrassError(f"{name} must be a collection or a list of objects, not {objects!r}.")
    collection: Any = bpy.data.collections.new(f"Grass {SETTINGS[name].title}")
    stamps.stamp(collection, "list")
    for obj in dict.fromkeys(objects):
        collection.objects.link(obj)
    return collection


def image(name: str, value: Any) -> Any:
    """From an image, a file's path, or a PNG's bytes."""
    if isinstance(value, bpy.types.Image):
        return value
    if isinstance(value, bytes):
        return images.from_png(name.replace("_", " ").title(), value)
    if not isinstance(value, str | Path):
        raise GrassError(f"{name} must be an image or the path of one, not {value!r}.")
    try:
        return textures.loaded(Path(value).expanduser())
    except GrassError as error:
        raise GrassError(f"{name}: {error}") from error
