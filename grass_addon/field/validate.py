"""Checks the values of the settings that point at Blender data."""

from pathlib import Path

import bpy
from bpy.types import Image, Object

from ..blender import images
from ..core.errors import GrassError
from ..core.settings.table import SETTINGS
from .collections import new_collection
from .parts import is_part


def checked_value(name: str, value: object) -> object:
    """What to store: a path becomes an image, and a list of objects a collection."""
    row = SETTINGS[name]
    if value is None or row.is_number or row.kind == "text":
        return value
    if row.kind == "image":
        return to_image(name, value)
    if row.kind == "collection" and isinstance(value, list | tuple):
        if not all(isinstance(obj, Object) for obj in value):
            raise GrassError(f"{name} must be a collection or a list of objects, not {value!r}.")
        return new_collection(f"Grass {row.title}", "list", list(value))
    if not isinstance(value, getattr(bpy.types, row.kind.title())):
        article = "an" if row.kind == "object" else "a"
        raise GrassError(f"{name} must be {article} {row.kind}, not {value!r}.")
    if value.is_embedded_data:
        raise GrassError(f"{name} cannot be a scene's own collection. Give a list of its objects.")
    if row.kind == "object" and is_part(value):
        raise GrassError(f"{name} cannot be grass. Choose another object.")
    return value


def to_image(name: str, value: object) -> Image:
    """From an image, a file's path, or a PNG's bytes."""
    if isinstance(value, Image):
        return value
    if isinstance(value, bytes):
        return images.from_png(name.replace("_", " ").title(), value)
    if not isinstance(value, str | Path):
        raise GrassError(f"{name} must be an image or the path of one, not {value!r}.")
    try:
        return images.load_image(Path(value).expanduser())
    except GrassError as error:
        raise GrassError(f"{name}: {error}") from error
