"""Tells whether an image has changed. Blender does not report a script's changes to one."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image

from .images import color_space_of, packed_bytes, pixels_of, size_of

_unsaved: dict[int, int] = {}
"""The last checksum of each image that has unsaved pixels."""
_trusting: list[None] = []


def fingerprint(image: Image) -> str:
    """It differs whenever the pixels or their meaning do. Only unsaved pixels are read for it."""
    facts: list[object] = [image.source, image.alpha_mode, color_space_of(image).name]
    if image.is_dirty:
        if not (_trusting and image.session_uid in _unsaved):
            _unsaved[image.session_uid] = zlib.crc32(pixels_of(image).data)
        return repr([*facts, size_of(image), _unsaved[image.session_uid]])
    forget_unsaved(image)
    if image.packed_file:
        facts.append(zlib.crc32(packed_bytes(image)))
    elif image.source == "GENERATED":
        facts += [image.generated_type, np.array(image.generated_color), size_of(image)]
    else:
        file = _file_of(image)
        facts += [file, file.is_file() and (file.stat().st_mtime_ns, file.stat().st_size)]
    return repr(facts)


def follow_file(image: Image) -> None:
    """Makes an image without unsaved pixels read its file again, as on another machine."""
    if not (image.is_dirty or image.packed_file) and _file_of(image).is_file():
        image.buffers_free()


@contextmanager
def trusting_notifications() -> Iterator[None]:
    """Meanwhile, unsaved pixels count as unchanged until `forget_unsaved`. That is for a window,
    where reading them on each edit would be slow, and where Blender reports the artist's changes.
    """
    _trusting.append(None)
    try:
        yield
    finally:
        _trusting.pop()


def forget_unsaved(image: Image) -> None:
    _unsaved.pop(image.session_uid, None)


def tag_users(image: Image) -> None:
    """Has Blender evaluate again the objects whose nodes read the image."""
    for user in bpy.data.user_map(subset=[image], value_types={"OBJECT"})[image]:
        user.update_tag()


def _file_of(image: Image) -> Path:
    return Path(bpy.path.abspath(image.filepath, library=image.library))
