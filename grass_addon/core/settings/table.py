"""The settings table. Node inputs, panel rows, uniforms, checks and docs all come from it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..errors import unknown
from .row import Kind, Owner, Setting, Values
from .styles import STYLES, Style

BLADE_LIMIT = 20_000_000


BLADES, STYLIZED, CARDS, SHELLS = ((style,) for style in STYLES)
STRIPS, RAMPED = BLADES + STYLIZED, STYLIZED + CARDS + SHELLS
PLANTS, LIT = STRIPS + CARDS, BLADES + CARDS + SHELLS


def _panel(name: str, *rows: Setting) -> list[Setting]:
    return [replace(row, panel=name) for row in rows]


def _mask(
    name: str, switch: Setting, *rows: Setting, soft: float, unit: str = "m"
) -> list[Setting]:
    """A mask: what turns it on, its own settings, its soft edge and its invert switch."""
    kind: Kind = "angle" if unit == "°" else "float"
    high = {"m": 1000, "°": 90}.get(unit, 1)
    common = (
        Setting(f"{name}_soft", kind, soft, "Width of the edge, where grass thins and gets shorter",
                high=high, unit=unit, label="Soft Edge"),
        Setting(f"{name}_invert", "bool", False, "Grow where this mask does not", label="Invert"),
    )  # fmt: skip
    own = [replace(row, needs=switch.name) for row in (*rows, *common)]
    # The roots get only those of a collection's objects that matter, from the sync.
    owner: Owner = "field" if switch.kind == "collection" else "roots"
    rows = replace(switch, owner=owner), *(replace(row, owner="roots") for row in own)
    return [replace(row, panel="Masks", in_presets=False) for row in rows]


# fmt: off
_ROWS = [
    *_panel(
        "Field",
        Setting("style", "choice", "blades", "The technique that draws the grass",
                choices=tuple(STYLES), owner="style"),
        Setting("ground", "object", None, "The mesh that the grass grows on",
                owner="turf", in_presets=False),
        Setting("grounds", "collection", None, "Grow on all of these, in place of the ground",
                in_presets=False),
        Setting("density", "float", 160.0, "Blades, or cards, for each square metre of ground",
                high=100_000, unit="per m²", owner="roots", styles=PLANTS),
        Setting("size_small", "float", 0.26, "Length of the grass in young patches",
                low=0.001, high=20, unit="m", label="Young Length"),
        Setting("size_large", "float", 0.6, "Length of the grass in old patches",
                low=0.001, high=20, unit="m", label="Old Length"),
        Setting("wind_strength", "float", 0.5, "How far this field gives way to the wind",
                high=3),
    ),
    *_panel(
        "Color",
        Setting("color_young", "color", (0.33, 0.56, 0.12), "Colour of young patches",
                label="Young", styles=BLADES),
        Setting("color_tip", "color", (0.62, 0.78, 0.3), "Colour at the tips",
                label="Tip", styles=RAMPED),
        Setting("color_middle", "color", (0.38, 0.62, 0.18), "Colour between root and tip",
                label="Middle", styles=RAMPED),
        Setting("color_root", "color", (0.2, 0.42, 0.14), "Colour at the roots",
                label="Root", styles=RAMPED),
        Setting("middle_height", "float", 0.5, "Where the middle colour is, from root to tip",
                low=0.02, high=0.98, styles=RAMPED),
        Setting("color_old", "color", (0.72, 0.74, 0.26), "Colour of old patches", label="Old"),
        Setting("patch_color", "float", 0.7, "How far old patches turn to the old colour",
                label="Patches"),
        Setting("tip_age", "float", 0.3, "How far tips turn to the old colour",
                label="Dry Tips", styles=BLADES),
        Setting("color_random", "float", 0.5, "Difference in colour from blade to blade",
                label="Random", styles=PLANTS),
    ),
    *_panel(
        "Scatter",
        Setting("seed", "int", 0, "Picks another arrangement of the blades",
                high=2**31 - 1, owner="roots", in_presets=False, styles=PLANTS),
        Setting("open_world", "bool", False,
                "Store no blades, but repeat a patch around the eye. For grounds of any size",
                owner="style", in_presets=False, styles=PLANTS),
        Setting("use_unit_scale", "bool", True,
                "Lengths follow the scene's Unit Scale. Turn this off to take one unit as a metre",
                label="Use Unit Scale", neutral=False, in_presets=False),
        Setting("even_spacing", "bool", False, "Keep roots apart (Poisson disk). This is slower",
                owner="roots", styles=PLANTS),
        Setting("slope_limit", "angle", 55.0, "Grass ends where the ground is steeper than this",
                high=180, unit="°", owner="turf", in_presets=False),
        Setting("align", "float", 0.3, "0 grows straight up, 1 along the ground's normal",
                styles=PLANTS),
        Setting("size_random", "float", 0.45, "Difference in size from blade to blade",
                styles=PLANTS),
        Setting("patch_scale", "float", 5.0, "Distance from one old patch to the next",
                low=0.01, high=1000, unit="m"),
        Setting("clumping", "float", 0.5, "How much a clump shares height, lean and colour",
                styles=PLANTS),
        Setting("clump_size", "float", 0.6, "Width of a clump",
                low=0.01, high=100, unit="m", styles=PLANTS),
    ),
    *_mask(
        "mask_clear",
        Setting("mask_clear", "collection", None, "No grass in, under or next to these objects",
                label="Keep Clear"),
        Setting("mask_clear_margin", "float", 0.15, "Bare ground around them",
                high=1000, unit="m", label="Margin"),
        Setting("mask_clear_height", "float", 1.5, "Grass grows under what is higher than this",
                high=1000, unit="m", label="Clearance"),
        soft=0.4,
    ),
    *_mask(
        "mask_border",
        Setting("mask_border", "bool", False, "Keep away from the ground's border", label="Border"),
        Setting("mask_border_margin", "float", 0.3, "Bare ground inside the border",
                high=1000, unit="m", label="Margin"),
        soft=0.5,
    ),
    *_mask(
        "mask_curve",
        Setting("mask_curve", "object", None, "No grass along this curve, as seen from above",
                label="Curve"),
        Setting("mask_curve_width", "float", 1.0, "Width of the bare strip",
                high=1000, unit="m", label="Width"),
        soft=0.4,
    ),
    *_mask(
        "mask_group",
        Setting("mask_group", "text", "", "Grow by this vertex group or colour attribute",
                label="Group"),
        soft=1.0, unit="",
    ),
    *_mask(
        "mask_image",
        Setting("mask_image", "image", None, "Grow where this image is white", label="Image"),
        soft=1.0, unit="",
    ),
    *_mask(
        "mask_material",
        Setting("mask_material", "material", None, "Grow on the faces that have this material",
                label="Material"),
        soft=0.3,
    ),
    *_mask(
        "mask_slope",
        Setting("mask_slope", "bool", False, "Grow on gentle ground", label="Slope"),
        Setting("mask_slope_angle", "angle", 25.0, "The steepest slope with grass",
                high=180, unit="°", label="Up To"),
        soft=10.0, unit="°",
    ),
    *_mask(
        "mask_altitude",
        Setting("mask_altitude", "bool", False, "Grow between two heights", label="Altitude"),
        Setting("mask_altitude_low", "float", 0.0, "The lowest height with grass",
                low=-1e5, high=1e5, unit="m", label="From"),
        Setting("mask_altitude_high", "float", 10.0, "The greatest height with grass",
                low=-1e5, high=1e5, unit="m", label="To"),
        soft=0.5,
    ),
    *_mask(
        "mask_noise",
        Setting("mask_noise", "bool", False, "Grow in random islands", label="Noise"),
        Setting("mask_noise_size", "float", 5.0, "Distance from one island to the next",
                low=0.01, high=10_000, unit="m", label="Size"),
        Setting("mask_noise_cover", "float", 0.5, "The share of the ground with grass",
                label="Cover"),
        soft=0.25, unit="",
    ),
    *_panel(
        "Paint",
        Setting("density_map", "image", None, "White keeps all blades, and black none",
                label="Density", owner="roots", in_presets=False),
        Setting("flatten_map", "image", None, "White lays the grass flat, out of the wind",
                label="Flatten", in_presets=False),
        Setting("cut_map", "image", None, "White cuts the grass to the ground, and grey to half",
                label="Cut", in_presets=False),
        Setting("burn_map", "image", None, "Grey is dry yellow, and white is black stubble",
                label="Burn", in_presets=False),
        Setting("growth_map", "image", None, "Scales the grass's height: white is all of it",
                label="Growth", in_presets=False),
        Setting("map_layout", "choice", "auto",
                "How maps lie on the ground: from the top, or on six sides for walls",
                choices=("auto", "top", "box"), owner="turf", in_presets=False),
    ),
    *_panel(
        "Pushers",
        Setting("pushers", "collection", None, "These objects bend the grass away, as balls do",
                in_presets=False),
        Setting("push_strength", "float", 1.0, "At 1 the grass under a pusher lies flat",
                label="Strength", owner="pushers", in_presets=False, needs="pushers"),
        Setting("trail_seconds", "float", 3.0, "How long a recorded trail takes to stand up again",
                high=3600, unit="s", label="Recovery (s)", owner="pushers",
                in_presets=False, needs="pushers"),
    ),
    *_panel(
        "Shape",
        Setting("plant", "object", None, "Your own mesh, in place of the blade",
                in_presets=False, styles=PLANTS),
        Setting("plants", "collection", None, "Several meshes of your own, each with a weight",
                in_presets=False, styles=PLANTS),
        Setting("plant_tint", "float", 0.0, "How far the field's colours tint the plant's own",
                label="Tint", in_presets=False, styles=PLANTS, needs="plant plants"),
        Setting("blade_width", "float", 0.05, "Width at the root, as a share of the length",
                low=0.002, high=4, label="Width", owner="cylinder", styles=STRIPS),
        Setting("blade_taper", "float", 0.4, "Near 0 narrows only at the tip, 1 is a triangle",
                low=0.05, label="Taper", owner="blade", styles=STRIPS),
        Setting("blade_segments", "int", 5, "Pieces along the blade. More bend more smoothly",
                low=1, high=16, label="Segments", owner="blade", styles=STRIPS),
        Setting("card_width", "float", 1.0, "Width of a card, as a share of its height",
                low=0.02, high=8, label="Width", owner="cylinder", styles=CARDS),
        Setting("card_count", "int", 2, "Quads that cross at each root",
                low=1, high=3, label="Crossed", owner="cylinder", styles=CARDS),
        Setting("blade_roundness", "float", 0.5, "How round the flat blade or card shades",
                label="Roundness", owner="cylinder", styles=BLADES + CARDS),
        Setting("bend", "float", 0.5, "How far the tip curves forward, as a share of the length",
                styles=PLANTS),
        Setting("lean", "angle", 14.0, "Largest random tilt of a blade",
                high=80, unit="°", styles=PLANTS),
        Setting("edge_widening", "float", 0.3, "How much of its width a blade keeps edge-on",
                styles=STRIPS),
        Setting("perspective_min", "float", 0.1, "How far tops lean back in a slightly raised view",
                high=2, label="Perspective Bend", styles=CARDS),
        Setting("perspective_max", "float", 0.5, "How far tops lean back in a view straight down",
                high=2, label="Max", styles=CARDS),
        Setting("shell_count", "int", 36, "Layers. More are smoother and slower",
                low=2, high=96, label="Layers", styles=SHELLS),
        Setting("strand_size", "float", 0.016, "Distance from one strand to the next",
                low=0.0005, high=1, unit="m", styles=SHELLS),
        Setting("strand_tufts", "float", 0.3, "0 is even strands, 1 is soft mounds",
                label="Tufts", styles=SHELLS),
        Setting("strand_relief", "float", 0.5, "How far a strand's slope turns the normal",
                label="Relief", styles=SHELLS),
    ),
    *_panel(
        "Shading",
        Setting("occlusion", "float", 0.9, "How dark the roots are"),
        Setting("backlight", "color", (0.55, 0.58, 0.36), "Light that passes through a blade",
                styles=BLADES + CARDS),
        Setting("roughness", "float", 0.4, "Low values give small, sharp highlights",
                low=0.05, styles=LIT),
        Setting("specular", "float", 0.25, "Strength of the highlights", styles=LIT),
        Setting("cast_shadows", "bool", False, "The grass casts the sun's shadows. This is slower",
                styles=BLADES + CARDS),
    ),
    *_panel(
        "Ground",
        Setting("ground_tint", "float", 1.0, "How fully the ground takes the field's colour",
                label="Tint"),
        Setting("use_ground_color", "bool", False, "Roots take the colour of the ground",
                label="Roots Take Color", owner="turf"),
        Setting("ground_blend", "float", 0.7, "How far up a blade the ground's colour reaches",
                low=0.05, high=2, label="Height", needs="use_ground_color"),
        Setting("ground_image", "image", None, "The ground's texture, taken from its material",
                label="Image", in_presets=False, needs="use_ground_color"),
        Setting("ground_uv", "text", "UVMap", "The UV map of the ground's texture",
                label="UV Map", owner="turf", in_presets=False, needs="use_ground_color"),
        Setting("ground_color", "color", (1.0, 1.0, 1.0), "Multiplies the ground's texture",
                label="Color", owner="turf", in_presets=False, needs="use_ground_color"),
    ),
    *_panel(
        "Textures",
        Setting("card_pattern", "choice", "tuft", "The built-in picture on the cards",
                choices=("tuft", "wheat", "plumes", "flowers"), label="Pattern", styles=CARDS),
        Setting("texture", "image", None,
                "Colour and cut-out of a blade or card. For shells, the strands' heights"),
        Setting("noise_image", "image", None,
                "Seamless patches: red is the size, and green varies the colour", label="Noise"),
        Setting("flow_image", "image", None,
                "Seamless gusts: red is along the wind and green across it, centred on grey",
                label="Flow"),
    ),
    *_panel(
        "Wind",
        Setting("wind_flutter", "float", 0.6, "How far each blade sways on its own",
                high=4, label="Flutter", styles=PLANTS),
        Setting("wind_flutter_speed", "float", 0.4, "How fast each blade sways",
                high=5, label="Flutter Speed", styles=PLANTS),
        Setting("wind_randomness", "float", 0.5,
                "At 0 all blades move as one, at 1 each goes its own way", label="Randomness"),
        Setting("wind_highlight", "float", 0.1, "Colour added where the wind bends the grass",
                label="Highlight"),
        Setting("wind_highlight_from", "angle", 6.0, "The bend at which the highlight starts",
                high=90, unit="°", label="Highlight From"),
        Setting("wind_direction", "angle", 30.0, "Where the scene's wind blows to: 0 is along X",
                low=-360, high=360, unit="°", label="Direction", owner="wind", in_presets=False),
        Setting("wind_speed", "float", 2.5, "How fast the scene's gusts travel",
                high=100, unit="m/s", label="Speed (m/s)",
                owner="wind", in_presets=False),
        Setting("wind_gusts", "float", 0.8, "0 is a steady wind, 1 comes and goes",
                label="Gusts", owner="wind", in_presets=False),
        Setting("wind_gust_size", "float", 6.0, "Distance from one gust to the next",
                low=0.1, high=1000, unit="m", label="Gust Size", owner="wind", in_presets=False),
        Setting("wind_loop", "int", 0, "The wind repeats after so many frames. 0 never does",
                high=1_000_000, label="Loop", owner="wind", in_presets=False),
    ),
    *_panel(
        "Distance",
        Setting("detail", "float", 1.0, "Higher keeps more blades and segments in the distance",
                low=0.1, high=1000, in_presets=False),
        Setting("dropoff", "bool", False, "Density falls with distance",
                label="Drop-off", in_presets=False),
        Setting("dropoff_target", "object", None, "Measure from this object, and not from the view",
                label="Target", in_presets=False, needs="dropoff"),
        Setting("dropoff_range", "float", 50.0, "The distance of the gradient's last stop",
                low=0.1, high=10_000, unit="m", label="Range", in_presets=False, needs="dropoff"),
        *(
            Setting(f"dropoff_{25 * stop}", "float", share, f"Density at {25 * stop}% of the range",
                    label=f"At {25 * stop}%", in_presets=False, needs="dropoff")
            for stop, share in enumerate((1.0, 1.0, 0.6, 0.25, 0.0))
        ),
    ),
    *_panel(
        "Render",
        Setting("display", "choice", "live",
                "What the viewport shows: the game's shader, or the geometry that renders get",
                choices=("live", "instances"), in_presets=False),
        Setting("render_cull", "bool", False, "Leave out the blades that the camera cannot see",
                label="Cull to Camera", in_presets=False, styles=PLANTS),
        Setting("render_margin", "float", 1.0, "Keep blades this far outside the camera's view",
                high=1000, unit="m", label="Margin", in_presets=False, styles=PLANTS,
                needs="render_cull"),
        Setting("render_thin", "bool", False, "Fewer and wider blades far from the camera",
                label="Thin by Distance", in_presets=False, styles=PLANTS),
    ),
]
# fmt: on

SETTINGS = {row.name: row for row in _ROWS}


def owned_by(owner: Owner) -> list[Setting]:
    return [row for row in _ROWS if row.owner == owner]


def stored_values(values: Mapping[str, Any]) -> Values:
    """Checks users' names and values, and converts them to the units that Blender holds."""
    for name in values:
        if name not in SETTINGS:
            raise unknown("setting", name, SETTINGS)
    return {name: SETTINGS[name].stored(value) for name, value in values.items()}


def style_of(values: Values) -> Style:
    return STYLES[SETTINGS["style"].shown(values["style"])]


def is_open(values: Values) -> bool:
    return bool(values["open_world"]) and style_of(values).has_roots


def applies(setting: Setting, values: Values) -> bool:
    """Whether a setting has any effect, given the others."""
    shapes_blade = setting.owner in ("blade", "cylinder") or setting.name in (
        "texture",
        "card_pattern",
    )
    if shapes_blade and style_of(values).has_roots and (values["plant"] or values["plants"]):
        return False
    return style_of(values).name in setting.styles and (
        not setting.needs or any(map(values.get, setting.needs.split()))
    )


MASKS = [row.name for row in _ROWS if row.panel == "Masks" and not row.needs]
"""The settings that turn a mask on."""
PAINTS = {"density": 1.0, "flatten": 0.0, "cut": 0.0, "burn": 0.0, "growth": 1.0}
"""The maps that can be painted, each with the value that changes nothing."""
LARGEST_MAP = 8192
"""Pixels across a painted map."""
DISRUPTION = ("flatten", "cut", "burn", "growth")
FIELD_MAPS = (
    "noise",
    "flow",
    "clumps",
    "thatch",
    "texture",
    "soil",
    "cover",
    "density",
    *DISRUPTION,
)
"""The images that the look reads. In GLSL each is `grass_<name>`."""
