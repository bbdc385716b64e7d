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
    """A mask's rows: the setting that turns it on, its options, Soft Edge and Invert."""
    kind: Kind = "angle" if unit == "°" else "float"
    high = {"m": 1000, "°": 90}.get(unit, 1)
    extent = {"m": "Distance", "°": "Range of angles"}.get(unit, "Range of the mask's values")
    common = (
        Setting(f"{name}_soft", kind, soft,
                f"{extent} over which the grass thins out and gets shorter. 0 gives a hard edge",
                label="Soft Edge", high=high, unit=unit),
        Setting(f"{name}_invert", "bool", False,
                "Swap the areas where this mask grows grass and where it leaves the ground bare",
                label="Invert"),
    )  # fmt: skip
    options = [replace(row, needs=switch.name) for row in (*rows, *common)]
    # The field holds a collection, and field/sync passes its usable objects on to the roots.
    owner: Owner = "field" if switch.kind == "collection" else "roots"
    rows = replace(switch, owner=owner), *(replace(row, owner="roots") for row in options)
    return [replace(row, panel="Masks", in_presets=False) for row in rows]


# fmt: off
_ROWS = [
    *_panel(
        "Field",
        Setting("style", "choice", "blades",
                "How the grass is built and drawn",
                choices=tuple(STYLES), owner="style"),
        Setting("ground", "object", None,
                "Object that the grass grows on. It is not changed",
                owner="turf", in_presets=False),
        Setting("grounds", "collection", None,
                "Collection of objects that the grass grows on. It is used instead of a single "
                "ground object",
                label="Ground", in_presets=False),
        Setting("density", "float", 160.0,
                "Number of blades, cards or plants per square metre of ground",
                high=100_000, unit="per m²", owner="roots", styles=PLANTS),
        Setting("size_small", "float", 0.26,
                "Height of the grass in the shortest patches, before it bends and before any "
                "random variation",
                label="Height Min", low=0.001, high=20, unit="m"),
        Setting("size_large", "float", 0.6,
                "Height of the grass in the tallest patches, before it bends and before any "
                "random variation",
                label="Max", low=0.001, high=20, unit="m"),
        Setting("wind_strength", "float", 0.5,
                "How strongly the wind bends this field. At 0 the grass stands still",
                high=3),
    ),
    *_panel(
        "Color",
        Setting("color_young", "color", (0.33, 0.56, 0.12),
                "Main colour of the blades, wherever they are not dry",
                label="Fresh", styles=BLADES),
        Setting("color_tip", "color", (0.62, 0.78, 0.3),
                "Colour at the tips of the grass",
                label="Tip", styles=RAMPED),
        Setting("color_middle", "color", (0.38, 0.62, 0.18),
                "Colour between the roots and the tips",
                label="Middle", styles=RAMPED),
        Setting("color_root", "color", (0.2, 0.42, 0.14),
                "Colour at the roots of the grass",
                label="Root", styles=RAMPED),
        Setting("middle_height", "float", 0.5,
                "Where the Middle colour lies, from 0 at the root to 1 at the tip",
                low=0.02, high=0.98, styles=RAMPED),
        Setting("color_old", "color", (0.72, 0.74, 0.26),
                "Colour of dry grass. Dry patches and some random blades blend toward it",
                label="Dry"),
        Setting("patch_color", "float", 0.7,
                "How strongly patches of grass take the Dry colour. The taller patches take the "
                "most",
                label="Dry Patches"),
        Setting("tip_age", "float", 0.3,
                "How strongly the tips of the blades take the Dry colour",
                label="Dry Tips", styles=BLADES),
        Setting("color_random", "float", 0.5,
                "Random difference in colour between blades. Higher values vary the brightness "
                "more, and give more blades the Dry colour",
                label="Variation", styles=PLANTS),
    ),
    *_panel(
        "Scatter",
        Setting("seed", "int", 0,
                "Random seed. Each value gives a different arrangement of the blades",
                high=2**31 - 1, owner="roots", in_presets=False, styles=PLANTS),
        Setting("open_world", "bool", False,
                "Generate grass around the camera instead of storing it. Use this for very large "
                "grounds",
                owner="style", in_presets=False, styles=PLANTS),
        Setting("use_unit_scale", "bool", True,
                "Follow the scene's Unit Scale, so that the grass has its real size. Turn this "
                "off to treat one Blender unit as one metre",
                label="Use Unit Scale", neutral=False, in_presets=False),
        Setting("even_spacing", "bool", False,
                "Keep a minimum distance between blades (Poisson disk sampling). This covers the "
                "ground more evenly, but scatters more slowly",
                owner="roots", styles=PLANTS),
        Setting("slope_limit", "angle", 55.0,
                "No grass grows where the ground is steeper than this. Use more than 90° to cover "
                "walls, and 180° to cover ceilings too",
                high=180, unit="°", owner="turf", in_presets=False),
        Setting("align", "float", 0.3,
                "Direction of growth on slopes. At 0 the grass grows straight up, and at 1 it "
                "grows along the ground's normal",
                label="Follow Slope", styles=PLANTS),
        Setting("size_random", "float", 0.45,
                "Random difference in size between blades. At 1 they range from half to twice the "
                "height of their patch",
                label="Random Height", styles=PLANTS),
        Setting("patch_scale", "float", 5.0,
                "Size of the patches of taller, shorter and drier grass, measured from one tall "
                "patch to the next",
                label="Patch Size", low=0.01, high=1000, unit="m"),
        Setting("clumping", "float", 0.5,
                "How strongly the grass forms clumps. The blades of a clump lean away from its "
                "centre, and have a similar height and colour",
                styles=PLANTS),
        Setting("clump_size", "float", 0.6,
                "Average width of a clump",
                low=0.01, high=100, unit="m", styles=PLANTS),
    ),
    *_mask(
        "mask_clear",
        Setting("mask_clear", "collection", None,
                "Collection of objects, such as rocks, roads and houses. No grass grows inside, "
                "under or next to them",
                label="Avoid Objects"),
        Setting("mask_clear_margin", "float", 0.15,
                "Width of the bare ground around each object",
                label="Margin", high=1000, unit="m"),
        Setting("mask_clear_height", "float", 1.5,
                "Grass still grows under anything that is higher above the ground than this, such "
                "as a bridge",
                label="Clearance", high=1000, unit="m"),
        soft=0.4,
    ),
    *_mask(
        "mask_border",
        Setting("mask_border", "bool", False,
                "Keep the grass away from the open edges of the ground mesh",
                label="Avoid Border"),
        Setting("mask_border_margin", "float", 0.3,
                "Width of the bare strip along the ground's edges",
                label="Margin", high=1000, unit="m"),
        soft=0.5,
    ),
    *_mask(
        "mask_curve",
        Setting("mask_curve", "object", None,
                "Curve object that clears a path through the grass. Only its shape from above "
                "matters, not its height",
                label="Avoid Curve"),
        Setting("mask_curve_width", "float", 1.0,
                "Width of the bare path along the curve",
                label="Width", high=1000, unit="m"),
        soft=0.4,
    ),
    *_mask(
        "mask_group",
        Setting("mask_group", "text", "",
                "Vertex group or colour attribute of the ground. Grass grows where its value is "
                "high",
                label="Vertex Group"),
        soft=1.0, unit="",
    ),
    *_mask(
        "mask_image",
        Setting("mask_image", "image", None,
                "Image that is stretched over the ground. Grass grows where it is white, and not "
                "where it is black",
                label="Image"),
        soft=1.0, unit="",
    ),
    *_mask(
        "mask_material",
        Setting("mask_material", "material", None,
                "Grow grass only on the faces of the ground that use this material",
                label="Material"),
        soft=0.3,
    ),
    *_mask(
        "mask_slope",
        Setting("mask_slope", "bool", False,
                "Grow grass only on gentle slopes. Unlike Slope Limit, this has an adjustable "
                "soft edge and can be inverted",
                label="Slope"),
        Setting("mask_slope_angle", "angle", 25.0,
                "Steepest slope on which grass grows",
                label="Max Angle", high=180, unit="°"),
        soft=10.0, unit="°",
    ),
    *_mask(
        "mask_altitude",
        Setting("mask_altitude", "bool", False,
                "Grow grass only between two altitudes, measured along the world's Z axis",
                label="Altitude"),
        Setting("mask_altitude_low", "float", 0.0,
                "Lowest altitude with full grass. The soft edge lies below it",
                label="Min", low=-1e5, high=1e5, unit="m"),
        Setting("mask_altitude_high", "float", 10.0,
                "Highest altitude with full grass. The soft edge lies above it",
                label="Max", low=-1e5, high=1e5, unit="m"),
        soft=0.5,
    ),
    *_mask(
        "mask_noise",
        Setting("mask_noise", "bool", False,
                "Grow grass in random islands, with bare ground between them",
                label="Noise"),
        Setting("mask_noise_size", "float", 5.0,
                "Size of the islands, measured from one to the next",
                label="Size", low=0.01, high=10_000, unit="m"),
        Setting("mask_noise_cover", "float", 0.5,
                "Approximate fraction of the ground that has grass. Higher values join the "
                "islands together",
                label="Coverage"),
        soft=0.25, unit="",
    ),
    *_panel(
        "Paint",
        Setting("density_map", "image", None,
                "This map thins out the grass. White keeps the full density, and black leaves the "
                "ground bare",
                label="Density", owner="roots", in_presets=False),
        Setting("flatten_map", "image", None,
                "This map presses the grass down. White lays it flat, where the wind no longer "
                "moves it, and black leaves it upright",
                label="Flatten", in_presets=False),
        Setting("cut_map", "image", None,
                "This map mows the grass. White cuts it to the ground, mid grey cuts it to half "
                "its height, and black leaves it uncut",
                label="Cut", in_presets=False),
        Setting("burn_map", "image", None,
                "This map burns the grass. Dark grey scorches it yellow, white leaves charred "
                "stubble, and black leaves it unburnt",
                label="Burn", in_presets=False),
        Setting("growth_map", "image", None,
                "This map scales the grass. White gives the full size, and black shrinks it to "
                "nothing",
                label="Growth", in_presets=False),
        Setting("map_layout", "choice", "auto",
                "How painted maps and the image mask are projected onto the ground. Top projects "
                "from above. Box projects from six sides, for walls. Auto uses Box if Slope Limit "
                "is over 75°",
                label="Projection", choices=("auto", "top", "box"), owner="turf", in_presets=False),
    ),
    *_panel(
        "Pushers",
        Setting("pushers", "collection", None,
                "Collection of objects that push the grass aside. Each acts as a sphere of its "
                "own size",
                in_presets=False),
        Setting("push_strength", "float", 1.0,
                "How far the objects push the grass over. At 1 the grass under them lies flat",
                label="Strength", owner="pushers", in_presets=False, needs="pushers"),
        Setting("trail_seconds", "float", 3.0,
                "Seconds that the grass takes to stand up again after an object has passed. This "
                "needs recorded trails",
                label="Recovery (s)", high=3600, unit="s", owner="pushers", in_presets=False,
                needs="pushers"),
    ),
    *_panel(
        "Shape",
        Setting("plant", "object", None,
                "Your own mesh, such as a flower, to scatter instead of the built-in blade or "
                "card",
                in_presets=False, styles=PLANTS),
        Setting("plants", "collection", None,
                "Collection of your own meshes to scatter instead of the built-in blade or card. "
                "Each has a weight that sets how common it is",
                label="Plant", in_presets=False, styles=PLANTS),
        Setting("plant_tint", "float", 0.0,
                "How strongly the field's colours tint your plant's materials. At 0 the plant "
                "keeps its own colours",
                label="Tint", in_presets=False, styles=PLANTS, needs="plant plants"),
        Setting("blade_width", "float", 0.05,
                "Width of a blade at its root, as a fraction of its height",
                label="Width", low=0.002, high=4, owner="cylinder", styles=STRIPS),
        Setting("blade_taper", "float", 0.4,
                "How the blade narrows toward its tip. Low values keep it wide until just below "
                "the tip, and 1 makes it a triangle",
                label="Taper", low=0.05, owner="blade", styles=STRIPS),
        Setting("blade_segments", "int", 5,
                "Number of segments along the blade. Higher values give a smoother curve",
                label="Segments", low=1, high=16, owner="blade", styles=STRIPS),
        Setting("card_width", "float", 1.0,
                "Width of a card, as a fraction of its height",
                label="Width", low=0.02, high=8, owner="cylinder", styles=CARDS),
        Setting("card_count", "int", 2,
                "Number of crossed quads in each card. Higher values look fuller from all sides, "
                "but draw more slowly",
                label="Quads", low=1, high=3, owner="cylinder", styles=CARDS),
        Setting("blade_roundness", "float", 0.5,
                "Curve the normals, so that the flat blade or card is shaded as if it were round. "
                "At 0 it is shaded flat",
                label="Roundness", owner="cylinder", styles=BLADES + CARDS),
        Setting("bend", "float", 0.5,
                "How much the blades curve from root to tip. At 0 they are straight, and higher "
                "values make them droop",
                styles=PLANTS),
        Setting("lean", "angle", 14.0,
                "Largest angle by which a blade leans over, in a random direction",
                label="Random Lean", high=80, unit="°", styles=PLANTS),
        Setting("edge_widening", "float", 0.3,
                "Fraction of its width that a blade keeps when seen from its edge. Higher values "
                "make the field look fuller. Not used in renders or exported meshes",
                label="Edge-On Width", styles=STRIPS),
        Setting("perspective_min", "float", 0.1,
                "How far the cards lean away from a camera that looks slightly down, as a "
                "fraction of their height. This hides the gaps between them. Not used in renders "
                "or exported meshes",
                label="View Lean Min", high=2, styles=CARDS),
        Setting("perspective_max", "float", 0.5,
                "How far the cards lean over when the camera looks straight down, as a fraction "
                "of their height. Not used in renders or exported meshes",
                label="Max", high=2, styles=CARDS),
        Setting("shell_count", "int", 36,
                "Number of stacked copies of the ground. Higher values give smoother strands, but "
                "draw more slowly",
                label="Layers", low=2, high=96, styles=SHELLS),
        Setting("strand_size", "float", 0.016,
                "Distance from one strand to the next. Higher values give fewer and thicker "
                "strands",
                label="Strand Spacing", low=0.0005, high=1, unit="m", styles=SHELLS),
        Setting("strand_tufts", "float", 0.3,
                "Blend from separate, evenly spread strands at 0 to soft mounds at 1",
                label="Tufts", styles=SHELLS),
        Setting("strand_relief", "float", 0.5,
                "How strongly each strand is shaded as a bump. At 0 the strands are lit like the "
                "ground below them",
                label="Bump", styles=SHELLS),
    ),
    *_panel(
        "Shading",
        Setting("occlusion", "float", 0.9,
                "Darken the grass toward its roots, to imitate ambient occlusion. At 1 the roots "
                "are black",
                label="Root Darkness"),
        Setting("backlight", "color", (0.55, 0.58, 0.36),
                "Colour of the light that shines through the grass from behind. Black lets no "
                "light through",
                label="Translucency", styles=BLADES + CARDS),
        Setting("roughness", "float", 0.4,
                "Roughness of the grass. Low values give small, sharp highlights, and high values "
                "give broad, dull ones",
                low=0.05, styles=LIT),
        Setting("specular", "float", 0.25,
                "Brightness of the highlights. At 0 the grass is matte",
                styles=LIT),
        Setting("cast_shadows", "bool", False,
                "Let the grass cast shadows, as well as receive them. This draws more slowly",
                styles=BLADES + CARDS),
    ),
    *_panel(
        "Ground",
        Setting("ground_tint", "float", 1.0,
                "How strongly the ground is covered with the colour of the grass, which hides the "
                "gaps between blades. The ground's material is not changed",
                label="Tint"),
        Setting("use_ground_color", "bool", False,
                "Give the roots the colour of the ground below them, so that the grass blends "
                "into it",
                label="Blend into Ground", owner="turf"),
        Setting("ground_blend", "float", 0.7,
                "How far up the grass the ground's colour reaches, as a fraction of its height",
                label="Blend Height", low=0.05, high=2, needs="use_ground_color"),
        Setting("ground_image", "image", None,
                "Texture that the roots take their colour from. It is first read from the "
                "ground's material",
                label="Image", in_presets=False, needs="use_ground_color"),
        Setting("ground_uv", "text", "UVMap",
                "Name of the UV map that places the image on the ground",
                label="UV Map", owner="turf", in_presets=False, needs="use_ground_color"),
        Setting("ground_color", "color", (1.0, 1.0, 1.0),
                "Colour that the image is multiplied by. Without an image, the roots take this "
                "colour",
                label="Color", owner="turf", in_presets=False, needs="use_ground_color"),
    ),
    *_panel(
        "Textures",
        Setting("card_pattern", "choice", "tuft",
                "Built-in image on the cards. It is used when Texture is empty",
                label="Pattern", choices=("tuft", "wheat", "plumes", "flowers"), styles=CARDS),
        Setting("texture", "image", None,
                "Your own image for each blade or card. The field's colours multiply it, and its "
                "alpha cuts out the shape. For shells, red is the height of the strands and green "
                "that of the tufts"),
        Setting("noise_image", "image", None,
                "Seamless image that replaces the built-in pattern of patches. Red sets the "
                "height of the grass, and green varies where it is dry",
                label="Patch Noise"),
        Setting("flow_image", "image", None,
                "Seamless image that replaces the built-in pattern of gusts. Red is the push "
                "along the wind. Green is the push across it, with none at mid grey",
                label="Wind Noise"),
    ),
    *_panel(
        "Wind",
        Setting("wind_flutter", "float", 0.6,
                "How far each blade sways back and forth, in addition to bending with the gusts",
                label="Flutter", high=4, styles=PLANTS),
        Setting("wind_flutter_speed", "float", 0.4,
                "How fast each blade sways back and forth",
                label="Flutter Speed", high=5, styles=PLANTS),
        Setting("wind_randomness", "float", 0.5,
                "How differently the blades move. At 0 the whole field sways together, and at 1 "
                "each blade sways independently",
                label="Randomness"),
        Setting("wind_highlight", "float", 0.1,
                "Brighten the grass where the wind bends it, so that gusts show as pale waves",
                label="Sheen"),
        Setting("wind_highlight_from", "angle", 6.0,
                "How far the wind must bend the grass before the sheen appears. Higher values "
                "limit it to the strongest gusts",
                label="Sheen Angle", high=90, unit="°"),
        Setting("wind_direction", "angle", 30.0,
                "Direction that the wind blows toward, for all fields in the scene. 0° is +X, and "
                "90° is +Y",
                label="Direction", low=-360, high=360, unit="°", owner="wind", in_presets=False),
        Setting("wind_speed", "float", 2.5,
                "Speed at which gusts travel over the ground, for all fields in the scene",
                label="Speed (m/s)", high=100, unit="m/s", owner="wind", in_presets=False),
        Setting("wind_gusts", "float", 0.8,
                "How much the wind varies, for all fields in the scene. At 0 it is steady, and at "
                "1 it comes in gusts with calm between them",
                label="Gustiness", owner="wind", in_presets=False),
        Setting("wind_gust_size", "float", 6.0,
                "Distance from one gust to the next, for all fields in the scene",
                label="Gust Size", low=0.1, high=1000, unit="m", owner="wind", in_presets=False),
        Setting("wind_loop", "int", 0,
                "Make the wind repeat seamlessly after this many frames, for all fields in the "
                "scene. At 0 it does not loop",
                label="Loop Frames", high=1_000_000, owner="wind", in_presets=False),
    ),
    *_panel(
        "Distance",
        Setting("detail", "float", 1.0,
                "Level of detail in the distance. Higher values keep more blades, segments and "
                "shell layers far from the camera, but draw more slowly",
                low=0.1, high=1000, in_presets=False),
        Setting("dropoff", "bool", False,
                "Change the density with the distance from the camera or from a target object, "
                "for example to fade the grass out",
                label="Density Drop-off", in_presets=False),
        Setting("dropoff_target", "object", None,
                "Object to measure the distance from, such as the player. If this is empty, the "
                "camera is used",
                label="Target", in_presets=False, needs="dropoff"),
        Setting("dropoff_range", "float", 50.0,
                "Distance over which the density changes. Beyond it, the value At 100% applies",
                label="Range", low=0.1, high=10_000, unit="m", in_presets=False, needs="dropoff"),
        *(
            Setting(f"dropoff_{25 * stop}", "float", share,
                    f"Fraction of the field's density that is left at {25 * stop}% of the range",
                    label=f"At {25 * stop}%", in_presets=False, needs="dropoff")
            for stop, share in enumerate((1.0, 1.0, 0.6, 0.25, 0.0))
        ),
    ),
    *_panel(
        "Render",
        Setting("display", "choice", "live",
                "What the viewport shows. Live draws the grass quickly with the game's shader. "
                "Instances shows the real geometry that renders use, which is slow for large "
                "fields",
                choices=("live", "instances"), in_presets=False),
        Setting("render_cull", "bool", False,
                "Leave blades outside the camera's view out of renders, to save time and memory",
                label="Cull to Camera", in_presets=False, styles=PLANTS),
        Setting("render_margin", "float", 1.0,
                "Keep blades up to this far outside the camera's view. Raise it if they should "
                "cast shadows into the view or show in reflections",
                label="Margin", high=1000, unit="m", in_presets=False, styles=PLANTS,
                needs="render_cull"),
        Setting("render_thin", "bool", False,
                "Render fewer but wider blades far from the camera, as the viewport does, to save "
                "time and memory",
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
"""The images that the shaders and nodes read. In GLSL each is `grass_<name>`."""
