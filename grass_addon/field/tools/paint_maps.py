"""Makes and replaces a field's painted maps."""

from contextlib import suppress

import numpy as np
from bpy.types import Image, Object

from ...blender import compat, tags
from ...core.errors import GrassError, unknown
from ...core.images import filters
from ...core.settings.inputs import MAP_STUCK
from ...core.settings.table import DISRUPTION, PAINTS, SETTINGS, is_open
from ..maps import BRUSHED, REPLACED, ground_placement, is_boxed, new_map, set_frame, world_to_map
from ..parts import Parts, check_editable
from ..read import diagnostics, evaluate, stats
from ..sync import coverage_map, textures


def check_role(role: str) -> None:
    if role not in PAINTS:
        raise unknown("map", role, PAINTS)


def paintable_map(field: Object, role: str) -> Image:
    """The map to paint on. An image of the artist's own is copied into it, and left alone."""
    check_editable(field)
    values = Parts(field).read_settings()
    if not tags.is_painted(image := values[f"{role}_map"]):
        largest = textures.largest_of(f"{role}_map")
        side = largest if is_open(values) else coverage_map.SIZE
        grey = np.full((side, side, 1), PAINTS[role], np.float32)
        if image:
            with suppress(GrassError):  # The field has ignored an image that cannot serve.
                use = textures.use_of(f"{role}_map")
                given = textures.encoded_pixels(image, use, largest)[..., :1]
                grey = filters.resized(given, max(*given.shape, side))
        image = set_map(field, role, grey)
    return image


def set_map(field: Object, role: str, grey: np.ndarray) -> Image:
    _stick(field)
    image = new_map(f"{field.name} {role.title()}", grey)
    parts = Parts(field)
    if tags.is_painted(old := parts.read_settings()[f"{role}_map"]):
        for paint in (compat.image_paint(scene) for scene in field.users_scene):
            if paint.canvas == old:
                paint.canvas, image[BRUSHED] = image, True  # Or further strokes would go nowhere.
        if not (old.get(BRUSHED) or old.library):
            old[REPLACED] = True
    parts.write_settings({f"{role}_map": image})
    return image


def load_disruption(field: Object, image: Image) -> None:
    """Red flattens, green cuts, blue burns, and alpha scales the growth."""
    pixels = textures.encoded_pixels(image, "channels")
    for channel, role in enumerate(DISRUPTION):
        set_map(field, role, pixels[..., channel:])


def _stick(field: Object) -> None:
    """From now on the maps follow the ground, and do not stretch when its bounds change."""
    parts = Parts(field)
    values = parts.read_settings()
    if parts[MAP_STUCK]:
        return
    with evaluate.evaluating(field) as (evaluated, _):
        if not stats.has_ground(evaluated):
            raise GrassError(diagnostics.problem(evaluated))
        rows = world_to_map(evaluated) @ ground_placement(evaluated)
    set_frame(field, rows)
    parts.write_settings(
        {"map_layout": SETTINGS["map_layout"].stored("box" if is_boxed(values) else "top")}
    )
