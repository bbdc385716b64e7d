"""The uniforms that follow from the settings, and from the view."""

import math

import numpy as np

from ..constants import MOST_PUSHERS, YOUNG_UP_TO
from ..geometry.camera import View
from ..geometry.lod_table import LodTable
from ..settings.row import Values
from ..settings.table import SETTINGS, applies, style_of

DERIVED = {
    "ramp_root": 3, "ramp_at": 1, "ramp_middle": 3, "full_scale": 1, "ramp_tip": 3, "leaf_area": 1,
    "texture_mean": 3, "stylized": 1, "gradient": 4, "wind_heading": 2, "gradient_end": 1,
    "loop_seconds": 1, "tinting": 1, "v_is_height": 1,
    "terrain_grid": 4, "terrain_bounds": 4, "map_u": 4, "map_v": 4, "patch_side": 1,
}  # fmt: skip
"""`patch_side` is the side of an open world's repeat tile. Godot's materials store that name."""
VIEWED = {"dropoff_centre": 3, "shear": 3}
"""As in DERIVED, the floats in each uniform. These serve a view, and are no settings."""
CULLING = {"reach": 1, "plant_width": 1}
"""Only the viewport leaves out single plants that are out of view."""
PUSHED = {"pusher_count": 1, "trail_box": 4, "pusher": 4 * MOST_PUSHERS}
_OFF = ("edge_widening", "perspective_min", "perspective_max", "cast_shadows", "open_world")


def effective_values(values: Values) -> Values:
    """The settings, with those off that the style must ignore."""
    return values | {name: 0 for name in _OFF if not applies(SETTINGS[name], values)}


def ramp(values: Values) -> Values:
    """The three stops of the colour along a plant. nodes/look/surface.py restates them."""
    stops = [values[name] for name in ("color_root", "color_middle", "color_tip", "middle_height")]
    if not style_of(values).is_ramped:
        young, old = np.array([values["color_young"], values["color_old"]])
        stops = [young, young, young + (old - young) * values["tip_age"], YOUNG_UP_TO]
    return dict(zip(("ramp_root", "ramp_middle", "ramp_tip", "ramp_at"), stops, strict=True))


def derived_uniforms(
    values: Values, table: LodTable, texture_mean: tuple[float, ...], plants: str
) -> Values:
    """`plants` says what the artist's plants have: "" if there are none, "shapes" or "colors"."""
    return ramp(values) | {
        "full_scale": table.full_scale,
        "leaf_area": table.leaf_area,
        "reach": table.reach,
        "plant_width": table.width,
        "texture_mean": texture_mean,
        "tinting": values["plant_tint"] if plants == "colors" else 1.0,
        "v_is_height": not plants,
        "stylized": style_of(values).is_unlit,
        "gradient": table.gradient[:4],
        "gradient_end": table.gradient[4],
        "wind_heading": (math.cos(values["wind_direction"]), math.sin(values["wind_direction"])),
    }


def shear(values: Values, view: View) -> np.ndarray:
    """The perspective bend: how far tops lean toward the top of the picture, for a height of 1."""
    pitch = max(float(view.backward[2]), 0.0)
    low, high = values["perspective_min"], values["perspective_max"]
    away = (view.placement[:3, 1] * pitch - view.backward) * (1, 1, 0)
    amount = min(pitch / 0.2, 1) * (low + (high - low) * pitch)
    return away * (amount / max(float(np.linalg.norm(away)), 1e-6))
