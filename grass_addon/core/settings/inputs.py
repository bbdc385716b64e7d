"""The inputs of a field's modifiers: one for each setting, and hidden ones that the add-on fills.

Titles and owners are stored in .blend files, so they never change.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from ..constants import MOST_PLANTS, PLANT_CHOICES
from .row import Owner
from .table import FIELD_MAPS, SETTINGS

if TYPE_CHECKING:
    from bpy.types import Collection, Image, Material, Object

T = TypeVar("T")
Vector: TypeAlias = tuple[float, ...]


@dataclass(frozen=True, eq=False)
class Input(Generic[T]):
    title: str
    owner: Owner | None
    """None for a link to another of the field's objects, which several of them have."""
    socket: str
    """The end of its socket type's name."""
    neutral: T
    """Its value in a field from before it existed."""


InputValues: TypeAlias = dict[Input[Any], object]

_SOCKETS = {"angle": "Float", "choice": "Int", "text": "String"}
OF_SETTING: dict[str, Input[Any]] = {
    name: Input(
        row.title, row.owner, _SOCKETS.get(row.kind, row.kind.title()), row.stored(row.when_lacking)
    )
    for name, row in SETTINGS.items()
}

# The settings that Python code reads one by one.
STYLE: Input[int] = OF_SETTING["style"]
OPEN_WORLD: Input[bool] = OF_SETTING["open_world"]
USE_UNIT_SCALE: Input[bool] = OF_SETTING["use_unit_scale"]
GROUND_OBJECT: Input[Object | None] = OF_SETTING["ground"]
GROUNDS: Input[Collection | None] = OF_SETTING["grounds"]
DENSITY: Input[float] = OF_SETTING["density"]
DENSITY_MAP: Input[Image | None] = OF_SETTING["density_map"]
SLOPE_LIMIT: Input[float] = OF_SETTING["slope_limit"]
USE_GROUND_COLOR: Input[bool] = OF_SETTING["use_ground_color"]
PUSHERS: Input[Collection | None] = OF_SETTING["pushers"]
SHELL_COUNT: Input[int] = OF_SETTING["shell_count"]
DISPLAY: Input[int] = OF_SETTING["display"]

LINKS: dict[Owner, tuple[Owner, ...]] = {
    "field": ("roots", "turf", "blade", "wind", "style", "outline", "pushers", "probes"),
    "probes": ("turf", "style"),
    "outline": ("turf",),
    "roots": ("turf", "style"),
    "turf": ("style",),
    "blade": ("cylinder", "style"),
    "cylinder": ("style",),
}
"""The objects that each object reads."""
LINK_TO: dict[Owner, Input[Object | None]] = {
    link: Input(f"{link.title()} Object", None, "Object", None)
    for links in LINKS.values()
    for link in links
}

HIDDEN: list[Input[Any]] = []
"""All of those below."""


def _hidden(title: str, owner: Owner, socket: str, neutral: T) -> Input[T]:
    HIDDEN.append(made := Input(title, owner, socket, neutral))
    return made


def _switch(title: str, owner: Owner = "field") -> Input[bool]:
    return _hidden(title, owner, "Bool", False)


def _number(title: str, neutral: float = 0.0) -> Input[float]:
    return _hidden(title, "field", "Float", neutral)


def _vector(title: str, owner: Owner = "field", neutral: float = 0.0) -> Input[Vector]:
    return _hidden(title, owner, "Vector", (neutral,) * 3)


def _images(owner: Owner, *roles: str) -> dict[str, Input[Image | None]]:
    return {role: _hidden(f"{role.title()} in Use", owner, "Image", None) for role in roles}


# The field object's.
FIELD_IMAGES = _images("field", *FIELD_MAPS)
"""By role: the packed copy of the artist's image, a painted map, or the default."""
GRASS_MATERIAL: Input[Material | None] = _hidden("Grass Material", "field", "Material", None)
TINT_MATERIAL: Input[Material | None] = _hidden("Turf Material", "field", "Material", None)
TEXTURE_MEAN = _vector("Texture Mean", neutral=1.0)
BAKE = _switch("Bake")
"""With this on, the output is the posed roots and the bent copies, for exports to read."""
AS_STORED = _switch("As Stored")
"""With this on, an open world takes its roots object's points as they are."""
IS_PAINTED, IS_CUT = _switch("Is Painted"), _switch("Is Cut")
HAS_OWN_COLORS, HAS_TARGET = _switch("Has Own Colors"), _switch("Has Target")
# What the camera sees. Nodes cannot read a camera's lens before Blender 4.5.
VIEW_CORNER, IS_PERSPECTIVE = _vector("View Corner"), _switch("Is Perspective")
FULL_DISTANCE, REACH, LEAF_AREA = map(_number, ("Full Distance", "Reach", "Leaf Area"))
REGION = _vector("Region Low"), _vector("Region High")
"""The corners of the box whose blades an export gets."""
CUMULATIVE_WEIGHTS = [_number(f"Tickets {n}", PLANT_CHOICES) for n in range(1, MOST_PLANTS)]
"""How many of the PLANT_CHOICES go to the first plant, the first two, and so on."""

# The roots'.
SCATTER_IMAGES = _images("roots", "soil", "mask", "density")
MASK_WORKS = {
    name: _switch(f"{name.title()} Works", "roots")
    for name in ("clear", "curve", "group", "image", "material", "density")
}
"""For the masks without a checkbox: on while what they name is there."""
CLEAR_IN_USE: Input[Collection | None] = _hidden("Clear in Use", "roots", "Collection", None)
MASK_SAMPLES = _hidden("Probes", "roots", "Int", 0)
"""With this above 0, the output is that many points, none removed, each with its MASK."""

# The ground surface's.
GROUNDS_IN_USE: Input[Collection | None] = _hidden("Grounds in Use", "turf", "Collection", None)
GROUND_LOST, MAP_STUCK = _switch("Ground Lost", "turf"), _switch("Map Stuck", "turf")
MAP_FRAME = [_vector(f"Map {name}", "turf") for name in ("X", "Y", "Z", "Offset")]
"""They lead from the ground's own space into the maps."""

# The pushers'.
PUSHERS_IN_USE: Input[Collection | None] = _hidden("Pushers in Use", "pushers", "Collection", None)


def role_for(owner: Owner) -> Owner:
    """The mask samples run the scatter's own tree, in an object that is always there.

    Adding or deleting one would make Blender evaluate again all that reads a collection.
    """
    return "roots" if owner == "probes" else owner


def inputs_of(owner: Owner) -> list[Input[Any]]:
    """Its settings, its links, and its hidden inputs."""
    settings, hidden = (
        [each for each in group if each.owner == role_for(owner)]
        for group in (OF_SETTING.values(), HIDDEN)
    )
    return [*settings, *(LINK_TO[link] for link in LINKS.get(owner, ())), *hidden]
