"""Why a field's grass is missing."""

import math
from typing import Any

from ..core.attributes import FACING, FLIPPED
from ..core.errors import GrassError, figure
from ..core.settings import BLADE_LIMIT
from . import instances, measures, stamps
from .parts import Parts


def problem(parts: Parts) -> str:
    """Why no blade can grow, or nothing."""
    density, size = parts["roots"]["Density"], measures.area(parts)
    ground = parts["field"]["Grounds"] or parts["turf"]["Ground"]
    modifiers = (each for each in parts["field"].object.modifiers if each.type == "NODES")
    if sum(stamps.role_of(each.node_group) == "field" for each in modifiers) > 1:
        return "The field has two Grass modifiers. Delete one, and duplicate the field itself."
    if ground is None or parts["turf"]["Ground Lost"]:
        return "The field has no ground. Choose a mesh as its ground."
    if not size < float("inf"):
        return f"{ground.name} has a vertex that is not a number. Delete or move that vertex."
    if not size:
        return f"{ground.name} has no faces with any area. Grass needs faces to grow on."
    if (
        not (measures.is_shells(parts) or measures.is_open(parts))
        and size * density >= BLADE_LIMIT + 2
    ):
        return (
            f"{size * density:,.0f} blades are over the limit of {BLADE_LIMIT:,}. "
            f"Turn on Open World, or lower the density to {figure(BLADE_LIMIT / size * 0.995)}."
        )
    return ""


def notes(live: Parts) -> list[str]:
    """It only reads a few numbers that the turf carries, so a panel may call it."""
    found = []
    if live["field"].object.original.data.vertices:
        found.append(
            "A mesh was joined into the field, which hides it. Undo, or select it all in Edit Mode "
            "and use Mesh > Separate."
        )
    layers, limit = live["turf"].object.data.attributes, live["turf"]["Slope Limit"]
    if problem(live) or FACING not in layers:
        return found
    name = (live["field"]["Grounds"] or live["turf"]["Ground"]).name
    highest, flipped = (layers[each].data[0].value for each in (FACING, FLIPPED))
    if highest < math.cos(min(limit + 0.002, math.pi)) - 1e-6:
        found.append(
            f"{name} is steeper than the slope limit all over, so nothing grows. Raise Slope Limit."
        )
    elif flipped > 0:
        found.append(
            f"{name} has faces with flipped normals, which stay bare. "
            "In Edit Mode, use Mesh > Normals > Recalculate Outside."
        )
    return found


def check_grown(field: Any, live: Parts) -> None:
    if problem(live) or not measures.has_grass(live):
        cure = f"{field.name} has no blades. Raise its density or its slope limit."
        raise GrassError(problem(live) or cure)


def of_other(obj: Any) -> str:
    """Why an object that is no field shows no grass, where an artist would expect some."""
    if "grass_ground" in obj:
        return f"{obj.name} has lost its Grass modifier. Undo. For a mesh, use Convert to Mesh."
    if instances.fields_of(obj) and not instances.is_in_place(obj):
        return f"{obj.name} is moved, so its grass shows only in renders. Clear its transform."
    return ""
