"""A field's painted maps, and where they lie on its ground."""

import uuid
from contextlib import suppress
from typing import Any

import bpy
import numpy as np

from ..core import pictures
from ..core.constants import WALLS
from ..core.errors import GrassError, unknown
from ..core.glsl import DISRUPTION
from ..core.setting import Values
from ..core.settings import PAINTS, SETTINGS, is_open
from . import arrays, cover, evaluated, faults, images, measures, parts, stamps, textures, units
from .nodes.turf_nodes import MAP_FRAME

REPLACED, BRUSHED = "grass_replaced", "grass_brushed"
"""A map's properties. One that is replaced is deleted, unless an undo may need its strokes."""


def new_map(name: str, grey: np.ndarray) -> Any:
    """Nodes would premultiply an alpha and the GPU would not, so a map is opaque."""
    image = images.from_pixels(name, np.repeat(grey[..., :1], 3, axis=-1))
    image.pack()
    stamps.stamp(image, f"painted {uuid.uuid4().hex}")
    return image


def copied(image: Any) -> Any:
    return new_map(image.name, images.pixels_of(image))


def check_role(role: str) -> None:
    if role not in PAINTS:
        raise unknown("map", role, PAINTS)


def own_map(field: Any, role: str) -> Any:
    """The map to paint on. An image of the artist's own is copied into it, and left alone."""
    parts.check_editable(field)
    values = parts.read(parts.parts_of(field))
    if not stamps.is_painted(image := values[f"{role}_map"]):
        largest = textures.largest_of(f"{role}_map")
        side = largest if is_open(values) else cover.SIZE
        grey = np.full((side, side, 1), PAINTS[role], np.float32)
        if image:
            with suppress(GrassError):  # The field has ignored an image that cannot serve.
                own = textures.encoded(image, textures.use_of(f"{role}_map", ""), largest)[..., :1]
                grey = pictures.resized(own, max(*own.shape, side))
        image = set_map(field, role, grey)
    return image


def set_map(field: Any, role: str, grey: np.ndarray) -> Any:
    _stick(field)
    image = new_map(f"{field.name} {role.title()}", grey)
    own = parts.parts_of(field)
    if stamps.is_painted(old := parts.read(own)[f"{role}_map"]):
        for paint in (scene.tool_settings.image_paint for scene in field.users_scene):
            if paint.canvas == old:
                paint.canvas, image[BRUSHED] = image, True  # Or further strokes would go nowhere.
        if BRUSHED not in old and not old.library:
            old[REPLACED] = True
    parts.write(own, {f"{role}_map": image})
    return image


def load_disruption(field: Any, image: Any) -> None:
    """Red flattens, green cuts, blue burns, and alpha scales the growth."""
    pixels = textures.encoded(image, "channels")
    for channel, role in enumerate(DISRUPTION):
        set_map(field, role, pixels[..., channel:])


def keep_strokes() -> None:
    """Saving a file would lose the pixels of an image that is not packed again."""
    for image in bpy.data.images:
        if stamps.is_painted(image) and image.is_dirty:
            image.pack()


def _stick(field: Any) -> None:
    """From now on the maps follow the ground, and do not stretch when its bounds change."""
    own = parts.parts_of(field)
    turf, values = own["turf"], parts.read(own)
    if turf["Map Stuck"]:
        return
    with evaluated.evaluated(field) as (live, _):
        if not measures.has_ground(live):
            raise GrassError(faults.problem(live))
        rows = world_to_map(live) @ _placement(live)
    set_frame(field, rows)
    parts.write(
        own, {"map_layout": SETTINGS["map_layout"].stored("box" if is_boxed(values) else "top")}
    )


def frame_of(field: Any) -> np.ndarray | None:
    """Three rows of four, from the ground's own space into maps that stick to it."""
    turf = parts.parts_of(field)["turf"]
    *rows, offset = (tuple(turf[title]) for title in MAP_FRAME)
    return np.column_stack([rows, offset]) if turf["Map Stuck"] else None


def set_frame(field: Any, rows: np.ndarray | None) -> None:
    frame: Values = {"Map Stuck": rows is not None}
    if rows is not None:
        frame |= zip(
            MAP_FRAME, map(tuple, [*rows[:, :3].tolist(), rows[:, 3].tolist()]), strict=True
        )
    parts.parts_of(field)["turf"].keep_all(frame)


def is_boxed(values: Values) -> bool:
    layout = SETTINGS["map_layout"].shown(values["map_layout"])
    wanted = values["slope_limit"] > WALLS if layout == "auto" else layout == "box"
    return wanted and not is_open(values)


def world_to_map(live: parts.Parts) -> np.ndarray:
    """Three rows of four, from the world in metres into the unit cube whose sides the maps show."""
    turf = live["turf"]
    if (rows := frame_of(live["field"].object)) is not None:
        return rows @ np.linalg.pinv(_placement(live))
    points = arrays.positions(turf.object.data)
    rows_of_world = np.column_stack([np.eye(3), -points.min(axis=0)])
    return rows_of_world / np.maximum(np.ptp(points, axis=0), 1e-6)[:, None]


def _placement(live: parts.Parts) -> np.ndarray:
    ground = live["turf"]["Ground"]
    to_metres = np.diag([*[units.of_field(live)] * 3, 1])
    return to_metres @ np.array(ground.matrix_world) if ground else np.eye(4)
