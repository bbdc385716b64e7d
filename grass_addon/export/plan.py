"""Decides which blades go into a field's file, in what detail, and how large it will be."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from ..blender import meshes
from ..core.errors import GrassError
from ..core.geometry import lod_meshes
from ..core.geometry.mesh import Mesh
from ..core.settings.export_options import BUDGET, SEGMENTS
from ..core.settings.export_targets import FILE_TARGETS
from ..core.settings.inputs import SHELL_COUNT
from ..field.parts import Parts
from ..field.read import stats
from ..nodes.look.shape import BENDS
from . import glb, gltf, obj

OBJ_LIMIT = 8 * 2**30


class Options(TypedDict, total=False):
    """What a user may ask of a mesh export."""

    instanced: bool
    segments: int
    max_triangles: int


@dataclass(frozen=True)
class Plan:
    blades: int
    segments: int
    """For shells, the layers."""
    triangles: int
    bytes: int
    """Without textures."""
    refusal: str
    """Why it cannot be written, or nothing."""


def format_of(path: Path) -> str:
    if path.suffix.lower() not in (suffixes := [each.suffix for each in FILE_TARGETS.values()]):
        endings = " or ".join(suffixes)
        raise GrassError(f"Cannot tell the format of {path}. End its name with {endings}.")
    return path.suffix.lower()


def plan_plants(
    blades: int,
    plant: Mesh,
    kind: str,
    instanced: bool = False,
    segments: int = 0,
    max_triangles: int = 0,
) -> Plan:
    """For so many copies of a plant, in a file that ends with `kind`."""
    if instanced and kind == ".obj":
        raise GrassError("An .obj file cannot hold instances. Use .glb, or leave instancing off.")
    # The largest of the plants gives an upper bound.
    plant = max(lod_meshes.split_plants(plant), key=lambda each: len(each.triangles))
    sides, budget = 2 if kind == ".glb" else 1, BUDGET.stored(max_triangles)
    for fewer in range(SEGMENTS.stored(segments) or lod_meshes.segments_of(plant), 0, -1):
        mesh = lod_meshes.with_fewer_segments(plant, fewer)
        each = len(mesh.triangles) * sides
        if not budget or blades * each <= budget:
            break
    else:
        if not (blades := budget // each):
            raise GrassError(f"One blade takes {each} triangles. Raise max_triangles.")
    counts = blades, len(mesh.positions), len(mesh.triangles)
    if kind == ".obj":
        size = obj.size(*counts)
    else:
        size = glb.instanced_size(*counts, BENDS) if instanced else glb.merged_size(*counts)
    return Plan(blades, lod_meshes.segments_of(mesh), blades * each, size, _refusal(kind, size))


def plan_shells(
    layers: int, vertices: int, triangles: int, kind: str,
    instanced: bool = False, segments: int = 0, max_triangles: int = 0,
) -> Plan:  # fmt: skip
    """For so many copies of a ground."""
    if instanced:
        raise GrassError("Shells have no instances: each layer differs. Leave instancing off.")
    layers = min(SEGMENTS.stored(segments) or layers, layers)
    if budget := BUDGET.stored(max_triangles):
        if budget < triangles:
            raise GrassError(f"One layer takes {triangles:,} triangles. Raise max_triangles.")
        layers = min(layers, budget // triangles)
    size = (
        obj.size(layers, vertices, triangles)
        if kind == ".obj"
        else glb.stack_size(vertices, triangles, layers)
    )
    return Plan(0, layers, layers * triangles, size, _refusal(kind, size))


def _refusal(kind: str, size: int) -> str:
    if size <= (OBJ_LIMIT if kind == ".obj" else gltf.LIMIT):
        return ""
    holder = "an .obj export is limited to 8 GiB" if kind == ".obj" else "glTF holds at most 4 GiB"
    return (
        f"The file would take {size / 2**30:,.1f} GiB, and {holder}. "
        "Choose fewer segments, a triangle budget, a region, or an instanced .glb."
    )


def in_full(evaluated: Parts) -> Plan:
    """For a whole evaluated field as a merged .glb. It is quick enough for a panel."""
    if not evaluated.style.has_roots:
        ground = evaluated.ground.mesh
        return plan_shells(
            evaluated[SHELL_COUNT], len(ground.vertices), len(ground.polygons), ".glb"
        )
    return plan_plants(
        stats.blade_count(evaluated), meshes.read_plant(evaluated.blade.mesh), ".glb"
    )
