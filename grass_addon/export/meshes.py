"""Exports a field's blade, or all of its blades, as a mesh file."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..core import blade, files
from ..core.attributes import KIND
from ..core.errors import GrassError
from ..core.mesh import Mesh
from ..core.posed import Copies, Groups, Posed
from ..scene import arrays, baked, evaluated, parts, regions, upkeep
from ..scene.shape_nodes import BENDS
from . import flat, glb, obj, plan, shells, surface

_MOST_TRIANGLES = 30_000_000
"""Of an ordinary object. It takes about 300 bytes of memory for each."""
_WRITERS = {".glb": glb, ".obj": obj}


def write_blade(field: Any, path: Path, segments: int) -> None:
    writer, name = _WRITERS[plan.format_of(path)], f"{field.name} Blade"
    look, segments = surface.of(field), plan.SEGMENTS.stored(segments)
    with files.replacing(path) as draft:
        if evaluated.is_shells(parts.parts_of(field)):
            stack = _stack(field, None, swatch=True)
            writer.stack(
                draft, name, stack.with_layers(min(segments or 99, len(stack.chosen))), look
            )
        else:
            writer.blade(
                draft, name, _side_by_side(blade.reduced(baked.plant(field), segments)), look
            )


def planned(field: Any, kind: str, region: Any, **options: Any) -> plan.Plan:
    upkeep.refresh(field, thorough=evaluated.is_open(parts.parts_of(field)))
    if evaluated.is_shells(parts.parts_of(field)):
        return _stack_plan(_stack(field, region), kind, **options)
    with evaluated.evaluated(field) as (live, _):
        check_grown(field, live)
        blades, plant = evaluated.count(live), arrays.plant(live["blade"].object.data)
        roots = arrays.positions(live["roots"].object.data) if region is not None else None
        box = regions.box(live, region) if evaluated.is_open(live) else None
    if box is not None:
        roots = baked.posed(field, box)[0].positions
    return plan.of_plants(
        blades if roots is None else len(_inside(field, roots, region)), plant, kind, **options
    )


def write_field(field: Any, path: Path, region: Any, **options: Any) -> plan.Plan:
    kind, look = plan.format_of(path), surface.of(field)
    wanted = planned(field, kind, region, **options)
    if wanted.refusal:
        raise GrassError(wanted.refusal)
    with files.replacing(path) as draft:
        grass = _gathered(field, region, wanted)
        if isinstance(grass, shells.Stack):
            _WRITERS[kind].stack(draft, field.name, grass, look)
        elif options["instanced"]:
            glb.instanced(draft, field.name, grass, look)
        else:
            (obj.field if kind == ".obj" else glb.merged)(draft, field.name, grass, look)
    return wanted


def as_object(field: Any, region: Any, **options: Any) -> Any:
    look, wanted = surface.of(field), planned(field, ".obj", region, **options)
    if wanted.triangles > _MOST_TRIANGLES:
        cure = "Give a triangle budget, or lower the density."
        raise GrassError(f"{wanted.triangles:,} triangles are over {_MOST_TRIANGLES:,}. {cure}")
    grass = _gathered(field, region, wanted)
    whole = (
        flat.of_shells(grass) if isinstance(grass, shells.Stack) else flat.of_plants(grass, look)
    )
    return whole.as_object(f"{field.name} Mesh", look)


def _gathered(field: Any, region: Any, wanted: plan.Plan) -> Groups | shells.Stack:
    if not wanted.blades:
        return _stack(field, region).with_layers(wanted.segments)
    own = parts.parts_of(field)
    blades, meshes = baked.posed(
        field, regions.box(own, region) if evaluated.is_open(own) else None
    )
    if wanted.blades < len(blades):
        rows = regions.inside(blades.positions, region)
        blades = blades.take(rows[np.argsort(blades.ranks[rows], kind="stable")[: wanted.blades]])
    return _groups(blades, meshes, wanted.segments)


def _groups(blades: Posed, meshes: list[Mesh], segments: int) -> Groups:
    groups = []
    for start in range(0, len(meshes), BENDS):
        own = (
            blades
            if len(meshes) == BENDS
            else blades.take(np.flatnonzero(blades.bent // BENDS == start // BENDS))
        )
        if len(own):
            copies = Copies([blade.reduced(mesh, segments) for mesh in meshes[start:][:BENDS]])
            groups.append((replace(own, bent=own.bent - start), copies))
    return groups


def _side_by_side(plants: Mesh) -> Mesh:
    shifts = np.outer(plants.extras.get(KIND, 0), (1.5, 0, 0)).astype(np.float32)
    return replace(plants, positions=plants.positions + shifts, extras={})


def check_grown(field: Any, live: parts.Parts) -> None:
    if not evaluated.has_grass(live):
        cure = f"{field.name} has no blades. Raise its density or its slope limit."
        raise GrassError(evaluated.problem(live) or cure)


def _inside(field: Any, positions: np.ndarray, region: Any) -> np.ndarray:
    if not len(rows := regions.inside(positions, region)):
        raise GrassError(f"No blade of {field.name} is in the region. Move it over the field.")
    return rows


def _stack(field: Any, region: Any, *, swatch: bool = False) -> shells.Stack:
    with evaluated.evaluated(field) as (live, _):
        check_grown(field, live)
    stack = shells.of(field, swatch=swatch)
    if not len(stack.ground.triangles):
        raise GrassError(f"{field.name} covers nothing. Raise its slope limit.")
    centres = stack.ground.positions[stack.ground.triangles].mean(axis=1)
    return stack.within(_inside(field, centres, region))


def _stack_plan(stack: shells.Stack, kind: str, **options: Any) -> plan.Plan:
    counts = len(stack.chosen), len(stack.ground.positions), len(stack.ground.triangles)
    return plan.of_shells(*counts, kind, **options)
