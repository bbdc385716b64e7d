"""The settings table. Node inputs, panel rows, uniforms, checks and docs all come from it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .errors import unknown
from .setting import Owner, Setting, Values

BLADE_LIMIT = 20_000_000


def _panel(name: str, *rows: Setting) -> list[Setting]:
    return [replace(row, panel=name) for row in rows]


# fmt: off
_ROWS = [
    *_panel(
        "Field",
        Setting("ground", "object", None, "The mesh that the grass grows on",
                owner="turf", in_presets=False),
        Setting("density", "float", 160.0, "Blades for each square metre of ground",
                high=100_000, unit="per m²", owner="roots"),
        Setting("size_small", "float", 0.26, "Length of the blades in young patches",
                low=0.001, high=20, unit="m", label="Size Small"),
        Setting("size_large", "float", 0.6, "Length of the blades in old patches",
                low=0.001, high=20, unit="m", label="Large"),
        Setting("wind_strength", "float", 0.5, "How far this field gives way to the wind",
                high=3),
    ),
    *_panel(
        "Color",
        Setting("color_young", "color", (0.33, 0.56, 0.12), "Colour of young patches",
                label="Young"),
        Setting("color_old", "color", (0.72, 0.74, 0.26), "Colour of old patches", label="Old"),
        Setting("patch_color", "float", 0.7, "How far old patches turn to the old colour",
                label="Patches"),
        Setting("tip_age", "float", 0.3, "How far tips turn to the old colour", label="Dry Tips"),
        Setting("color_random", "float", 0.5, "Difference in colour from blade to blade",
                label="Random"),
    ),
    *_panel(
        "Scatter",
        Setting("seed", "int", 0, "Picks another arrangement of the blades",
                high=2**31 - 1, owner="roots", in_presets=False),
        Setting("slope_limit", "angle", 55.0, "Grass ends where the ground is steeper than this",
                high=180, unit="°", owner="turf", in_presets=False),
        Setting("align", "float", 0.3, "0 grows straight up, 1 along the ground's normal"),
        Setting("size_random", "float", 0.45, "Difference in size from blade to blade"),
        Setting("patch_scale", "float", 5.0, "Distance from one old patch to the next",
                low=0.01, high=1000, unit="m"),
        Setting("clumping", "float", 0.5, "How much a clump shares height, lean and colour"),
        Setting("clump_size", "float", 0.6, "Width of a clump", low=0.01, high=100, unit="m"),
    ),
    *_panel(
        "Blade",
        Setting("blade_width", "float", 0.05, "Width at the root, as a share of the length",
                low=0.002, high=4, label="Width", owner="cylinder"),
        Setting("blade_taper", "float", 0.4, "Near 0 narrows only at the tip, 1 is a triangle",
                low=0.05, label="Taper", owner="blade"),
        Setting("blade_roundness", "float", 0.5, "How round the flat blade shades",
                label="Roundness", owner="cylinder"),
        Setting("blade_segments", "int", 5, "Pieces along the blade. More bend more smoothly",
                low=1, high=16, label="Segments", owner="blade"),
        Setting("bend", "float", 0.5, "How far the tip curves forward, as a share of the length"),
        Setting("lean", "angle", 14.0, "Largest random tilt of a blade", high=80, unit="°"),
    ),
    *_panel(
        "Shading",
        Setting("occlusion", "float", 0.9, "How dark the roots are"),
        Setting("backlight", "color", (0.55, 0.58, 0.36), "Light that passes through a blade"),
        Setting("roughness", "float", 0.4, "Low values give small, sharp highlights", low=0.05),
        Setting("specular", "float", 0.25, "Strength of the highlights"),
        Setting("ground_tint", "float", 1.0, "How fully the ground takes the field's colour"),
    ),
    *_panel(
        "Wind",
        Setting("wind_flutter", "float", 0.6, "How far each blade sways on its own",
                high=4, label="Flutter"),
        Setting("wind_flutter_speed", "float", 0.4, "How fast each blade sways",
                high=5, label="Flutter Speed"),
        Setting("wind_randomness", "float", 0.5,
                "At 0 all blades move as one, at 1 each goes its own way", label="Randomness"),
        Setting("wind_highlight", "float", 0.1, "Colour added where the wind bends the grass",
                label="Highlight"),
        Setting("wind_direction", "angle", 30.0, "Where the scene's wind blows to: 0 is along X",
                low=-360, high=360, unit="°", label="Direction", owner="wind", in_presets=False),
        Setting("wind_speed", "float", 2.5, "How fast the scene's gusts travel",
                high=100, unit="m/s", label="Speed", owner="wind", in_presets=False),
        Setting("wind_gusts", "float", 0.8, "0 is a steady wind, 1 comes and goes",
                label="Gusts", owner="wind", in_presets=False),
        Setting("wind_gust_size", "float", 6.0, "Distance from one gust to the next",
                low=0.1, high=1000, unit="m", label="Gust Size", owner="wind", in_presets=False),
    ),
    *_panel(
        "Distance",
        Setting("detail", "float", 1.0, "Higher keeps more blades and segments in the distance",
                low=0.1, high=1000, in_presets=False),
    ),
]
# fmt: on

SETTINGS = {row.name: row for row in _ROWS}


def owned_by(owner: Owner) -> list[Setting]:
    return [row for row in _ROWS if row.owner == owner]


def stored(values: Mapping[str, Any]) -> Values:
    """Checks users' names and values, and converts them to the units that Blender holds."""
    for name in values:
        if name not in SETTINGS:
            raise unknown("setting", name, SETTINGS)
    return {name: SETTINGS[name].stored(value) for name, value in values.items()}
