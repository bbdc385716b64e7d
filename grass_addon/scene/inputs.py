"""Checks the values of the settings that point at Blender data."""

from pathlib import Path
from typing import Any

import bpy

from ..core.errors import GrassError
from ..core.settings import SETTINGS
from . import images, textures


def checked(name: str, value: Any) -> Any:
    kind = SETTINGS[name].kind
    if value is None or kind not in ("object", "image"):
        return value
    if kind == "image":
        image = _image(name, value)
        textures.forget(image)
        return image
    if not isinstance(value, bpy.types.Object):
        raise GrassError(f"{name} must be an object, not {value!r}.")
    return value


def _image(name: str, value: Any) -> Any:
    """From an image, a file's path, or a PNG's bytes."""
    if isinstance(value, bpy.types.Image):
        return value
    if isinstance(value, bytes):
        return images.from_png(SETTINGS[name].title, value)
    if not isinstance(value, str | Path):
        raise GrassError(f"{name} must be an image or the path of one, not {value!r}.")
    try:
        return bpy.data.images.load(str(Path(value).expanduser()), check_existing=True)
    except RuntimeError as error:
        raise GrassError(f"{name}: cannot read {value}. Check the path.") from error
