"""A field's painted maps, and where they lie on its ground."""

import uuid

import bpy
import numpy as np
from bpy.types import Image, Object

from ..blender import image_changes, images, meshes, tags
from ..core.constants import WALLS
from ..core.settings.inputs import GROUND_OBJECT, MAP_FRAME, MAP_STUCK, InputValues
from ..core.settings.row import Values
from ..core.settings.table import SETTINGS, is_open
from . import units
from .parts import Parts

REPLACED, BRUSHED = "grass_replaced", "grass_brushed"
"""A map's properties. One that is replaced is deleted, unless an undo may need its strokes."""
EVALUATED_AS = "grass_evaluated_as"
"""A map's property: its fingerprint when the nodes were last told of it."""


def new_map(name: str, grey: np.ndarray) -> Image:
    """Nodes would premultiply an alpha and the GPU would not, so a map is opaque."""
    image = images.from_pixels(name, np.repeat(grey[..., :1], 3, axis=-1))
    _pack(image)
    tags.set_role(image, f"painted {uuid.uuid4().hex}")
    return image


def copied_map(image: Image) -> Image:
    return new_map(image.name, images.pixels_of(image))


def pack_strokes() -> None:
    """Saving a file would lose the pixels of an image that is not packed again."""
    for image in bpy.data.images:
        if tags.is_painted(image) and image.is_dirty:
            _pack(image)


def _pack(image: Image) -> None:
    image.pack()
    image[EVALUATED_AS] = image_changes.fingerprint(image)


def frame_of(field: Object) -> np.ndarray | None:
    """Three rows of four, from the ground's own space into maps that stick to it."""
    parts = Parts(field)
    *rows, offset = (tuple(parts[key]) for key in MAP_FRAME)
    return np.column_stack([rows, offset]) if parts[MAP_STUCK] else None


def set_frame(field: Object, rows: np.ndarray | None) -> None:
    frame: InputValues = {MAP_STUCK: rows is not None}
    if rows is not None:
        vectors = map(tuple, [*rows[:, :3].tolist(), rows[:, 3].tolist()])
        frame |= zip(MAP_FRAME, vectors, strict=True)
    Parts(field).set_if_changed(frame)


def is_boxed(values: Values) -> bool:
    layout = SETTINGS["map_layout"].shown(values["map_layout"])
    wanted = values["slope_limit"] > WALLS if layout == "auto" else layout == "box"
    return wanted and not is_open(values)


def world_to_map(evaluated: Parts) -> np.ndarray:
    """Three rows of four, from the world in metres into the unit cube whose sides the maps show."""
    if (rows := frame_of(evaluated.field.object)) is not None:
        return rows @ np.linalg.pinv(ground_placement(evaluated))
    points = meshes.positions(evaluated.ground.mesh)
    rows_of_world = np.column_stack([np.eye(3), -points.min(axis=0)])
    return rows_of_world / np.maximum(np.ptp(points, axis=0), 1e-6)[:, None]


def ground_placement(evaluated: Parts) -> np.ndarray:
    """From the ground's own space to the world in metres."""
    ground = evaluated[GROUND_OBJECT]
    to_metres = np.diag([*[units.metres_per_unit(evaluated)] * 3, 1])
    return to_metres @ np.array(ground.matrix_world) if ground else np.eye(4)
