"""Exports a field's blade, or all of its blades, as a mesh file."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Unpack

import numpy as np
from bpy.types import Object

from ..blender.meshes import read_plant
from ..core import files
from ..core.errors import GrassError
from ..core.geometry import lod_meshes
from ..core.geometry.attributes import KIND
from ..core.geometry.mesh import Mesh
from ..core.geometry.posed import Copies, Groups, Posed
from ..core.settings.export_options import SEGMENTS
from ..field import parts
from ..field.read import diagnostics, evaluate, regions, stats
from ..field.read.posed import evaluated_plant, posed_blades
from ..nodes.look.shape import BENDS
from . import flat, glb, obj, plan, shells, surface

_MOST_TRIANGLES = 30_000_000
"""Of an ordinary object. It takes about 300 bytes of memory for each."""
_WRITERS = {".glb": glb, ".obj": obj}


def write_blade(field: Object, path: Path, segments: int) -> None:
    writer, name = _WRITERS[plan.format_of(path)], f"{field.name} Blade"
    look, segments = surface.read_surface(field), SEGMENTS.stored(segments)
    with files.replacing(path) as draft:
        if not parts.Parts(field).style.has_roots:
            stack = _stack(field, None, swatch=True)
            writer.stack(
                draft,
                name,
                stack.with_layers(min(segments or len(stack.chosen), len(stack.chosen))),
                look,
            )
        else:
            writer.blade(
                draft,
                name,
                _side_by_side(lod_meshes.with_fewer_segments(evaluated_plant(field), segments)),
                look,
            )


def planned(
    field: Object, kind: str, region: regions.Region, **options: Unpack[plan.Options]
) -> plan.Plan:
    return _prepared(field, kind, region, options)[0]


def write_field(
    field: Object, path: Path, region: regions.Region, **options: Unpack[plan.Options]
) -> plan.Plan:
    kind, look = plan.format_of(path), surface.read_surface(field)
    wanted, gather = _prepared(field, kind, region, options)
    if wanted.refusal:
        raise GrassError(wanted.refusal)
    with files.replacing(path) as draft:
        if isinstance(grass := gather(), shells.Stack):
            _WRITERS[kind].stack(draft, field.name, grass, look)
        elif options["instanced"]:
            glb.instanced(draft, field.name, grass, look)
        else:
            (obj.field if kind == ".obj" else glb.merged)(draft, field.name, grass, look)
    return wanted


def as_object(field: Object, region: regions.Region, **options: Unpack[plan.Options]) -> Object:
    look, (wanted, gather) = surface.read_surface(field), _prepared(field, ".obj", region, options)
    if wanted.triangles > _MOST_TRIANGLES:
        cure = "Give a triangle budget, or lower the density."
        raise GrassError(f"{wanted.triangles:,} triangles are over {_MOST_TRIANGLES:,}. {cure}")
    grass = gather()
    whole = (
        flat.merge_shells(grass)
        if isinstance(grass, shells.Stack)
        else flat.merge_plants(grass, look)
    )
    return whole.as_object(f"{field.name} Mesh", look)


def _prepared(
    field: Object, kind: str, region: regions.Region, options: plan.Options
) -> tuple[plan.Plan, Callable[[], Groups | shells.Stack]]:
    """The plan, and what gathers its grass. What had to be baked for the plan serves both."""
    original = parts.Parts(field)
    if not original.style.has_roots:
        stack = _stack(field, region)
        counts = len(stack.chosen), len(stack.ground.positions), len(stack.ground.triangles)
        wanted = plan.plan_shells(*counts, kind, **options)
        return wanted, lambda: stack.with_layers(wanted.segments)
    is_open = original.is_open
    with evaluate.evaluating(field) as (evaluated, _):
        diagnostics.check_grown(field, evaluated)
        count, plant = stats.blade_count(evaluated), read_plant(evaluated.blade.mesh)
        roots = stats.stored_roots(evaluated) if region is not None else None
    posed = cache(
        partial(posed_blades, field, regions.box_around(original, region) if is_open else None)
    )
    roots = posed()[0].positions if is_open else roots
    count = count if roots is None else len(_inside(field, roots, region))
    wanted = plan.plan_plants(count, plant, kind, **options)

    def gather() -> Groups:
        blades, meshes = posed()
        if wanted.blades < len(blades):
            rows = regions.rows_inside(blades.positions, region)
            blades = blades.take(
                rows[np.argsort(blades.ranks[rows], kind="stable")[: wanted.blades]]
            )
        return _groups(blades, meshes, wanted.segments)

    return wanted, gather


def _groups(blades: Posed, meshes: list[Mesh], segments: int) -> Groups:
    groups = []
    for start in range(0, len(meshes), BENDS):
        group = (
            blades
            if len(meshes) == BENDS
            else blades.take(np.flatnonzero(blades.bent // BENDS == start // BENDS))
        )
        if len(group):
            copies = Copies(
                [lod_meshes.with_fewer_segments(mesh, segments) for mesh in meshes[start:][:BENDS]]
            )
            groups.append((replace(group, bent=group.bent - start), copies))
    return groups


def _side_by_side(plants: Mesh) -> Mesh:
    shifts = np.outer(plants.extras.get(KIND, 0), (1.5, 0, 0)).astype(np.float32)
    return replace(plants, positions=plants.positions + shifts, extras={})


def _inside(field: Object, positions: np.ndarray, region: regions.Region) -> np.ndarray:
    if not len(rows := regions.rows_inside(positions, region)):
        raise GrassError(f"No blade of {field.name} is in the region. Move it over the field.")
    return rows


def _stack(field: Object, region: regions.Region, *, swatch: bool = False) -> shells.Stack:
    with evaluate.evaluating(field) as (evaluated, _):
        diagnostics.check_grown(field, evaluated)
    stack = shells.build_stack(field, swatch=swatch)
    if not len(stack.ground.triangles):
        raise GrassError(f"{field.name} covers nothing. Raise its slope limit.")
    centres = stack.ground.positions[stack.ground.triangles].mean(axis=1)
    return stack.within(_inside(field, centres, region))
