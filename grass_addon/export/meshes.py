"""Exports a field's blade, or all of its blades, as a mesh file."""

from pathlib import Path
from typing import Any

import numpy as np

from ..core import blade, files
from ..core.errors import GrassError
from ..core.posed import Copies
from ..scene import arrays, baked, evaluated, parts
from . import glb, obj, plan


def write_blade(field: Any, path: Path, segments: int) -> None:
    kind, plant = plan.format_of(path), baked.plant(field)
    plant = blade.reduced(plant, plan.SEGMENTS.stored(segments) or blade.segments_of(plant))
    with files.replacing(path) as draft:
        if kind == ".obj":
            obj.write(draft, f"{field.name} Blade", plant)
        else:
            glb.blade(draft, f"{field.name} Blade", plant, parts.read(parts.parts_of(field)))


def planned(field: Any, kind: str, region: Any, **options: Any) -> plan.Plan:
    with evaluated.evaluated(field) as (live, _):
        blades = evaluated.count(live)
        if not blades:
            raise GrassError(
                evaluated.problem(live)
                or f"{field.name} has no blades. Raise its density or its slope limit."
            )
        if region is not None:
            blades = len(plan.inside(arrays.positions(live["roots"].object.data), region))
        if not blades:
            raise GrassError(f"No blade of {field.name} is in the region. Move it over the field.")
        return plan.plan(blades, live["blade"]["Blade Segments"], kind, **options)


def write_field(field: Any, path: Path, region: Any, **options: Any) -> plan.Plan:
    kind = plan.format_of(path)
    wanted = planned(field, kind, region, **options)
    if wanted.refusal:
        raise GrassError(wanted.refusal)
    with files.replacing(path) as draft:
        blades, meshes = baked.posed(field)
        if wanted.blades < len(blades):
            rows = plan.inside(blades.positions, region)
            blades = blades.take(
                rows[np.argsort(blades.ranks[rows], kind="stable")[: wanted.blades]]
            )
        copies = Copies([blade.reduced(mesh, wanted.segments) for mesh in meshes])
        if kind == ".obj":
            obj.field(draft, field.name, blades, copies)
        else:
            write = glb.instanced if options["instanced"] else glb.merged
            write(draft, field.name, blades, copies, parts.read(parts.parts_of(field)))
    return wanted
