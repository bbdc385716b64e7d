"""Why a field's grass is missing."""

import math
from typing import cast

from bpy.types import NodesModifier, Object

from ...blender import meshes, tags
from ...core.errors import GrassError, figure
from ...core.geometry.attributes import FACING, FLIPPED
from ...core.settings.inputs import DENSITY, GROUND_LOST, GROUND_OBJECT, GROUNDS, SLOPE_LIMIT
from ...core.settings.table import BLADE_LIMIT
from .. import find
from ..parts import Part, Parts
from . import stats


def problem(evaluated: Parts) -> str:
    """Why no blade can grow, or nothing."""
    density, area = evaluated[DENSITY], stats.ground_area(evaluated)
    ground = evaluated[GROUNDS] or evaluated[GROUND_OBJECT]
    modifiers = (m for m in evaluated.field.object.modifiers if isinstance(m, NodesModifier))
    if sum(tags.role_of(each.node_group) == "field" for each in modifiers) > 1:
        return "The field has two Grass modifiers. Delete one, and duplicate the field itself."
    if ground is None or evaluated[GROUND_LOST]:
        return "The field has no ground. Choose a mesh as its ground."
    if not area < float("inf"):
        return f"{ground.name} has a vertex that is not a number. Delete or move that vertex."
    if not area:
        return f"{ground.name} has no faces with any area. Grass needs faces to grow on."
    if evaluated.style.has_roots and not evaluated.is_open and area * density >= BLADE_LIMIT + 2:
        return (
            f"{area * density:,.0f} blades are over the limit of {BLADE_LIMIT:,}. "
            f"Turn on Open World, or lower the density to {figure(BLADE_LIMIT / area * 0.995)}."
        )
    return ""


def ground_notes(evaluated: Parts) -> list[str]:
    """It only reads a few numbers that the ground surface carries, so a panel may call it."""
    notes = []
    if Part(cast(Object, evaluated.field.object.original), "field").mesh.vertices:
        notes.append(
            "A mesh was joined into the field, which hides it. Undo, or select it all in Edit Mode "
            "and use Mesh > Separate."
        )
    ground, surface = evaluated[GROUNDS] or evaluated[GROUND_OBJECT], evaluated.ground.mesh
    if problem(evaluated) or not ground:
        return notes
    steepest_allowed = math.cos(min(evaluated[SLOPE_LIMIT] + 0.002, math.pi)) - 1e-6
    if meshes.first_value(surface, FACING, 1.0) < steepest_allowed:
        notes.append(
            f"{ground.name} is steeper than the slope limit all over, so nothing grows. "
            "Raise Slope Limit."
        )
    elif meshes.first_value(surface, FLIPPED, 0.0) > 0:
        notes.append(
            f"{ground.name} has faces with flipped normals, which stay bare. "
            "In Edit Mode, use Mesh > Normals > Recalculate Outside."
        )
    return notes


def check_grown(field: Object, evaluated: Parts) -> None:
    if problem(evaluated) or not stats.has_grass(evaluated):
        cure = f"{field.name} has no blades. Raise its density or its slope limit."
        raise GrassError(problem(evaluated) or cure)


def why_no_grass(obj: Object) -> str:
    """For an object that is no field, where an artist would expect some."""
    if obj.get("grass_ground"):
        return f"{obj.name} has lost its Grass modifier. Undo. For a mesh, use Convert to Mesh."
    if find.instanced_fields(obj) and not find.is_in_place(obj):
        return f"{obj.name} is moved, so its grass shows only in renders. Clear its transform."
    return ""
