"""Decides which blades go into a field's file, in what detail, and how large it will be."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core.errors import GrassError
from ..core.setting import Setting
from ..scene.shape_nodes import BENDS
from . import glb, gltf, obj

SEGMENTS = Setting(
    "segments", "int", 0, "Most segments for a blade. 0 keeps the modelled blade", high=16
)
BUDGET = Setting(
    "max_triangles", "int", 0,
    "Coarser blades, and then fewer, are written to stay within this. 0 is no limit",
    high=2**31 - 1,
)  # fmt: skip
OBJ_LIMIT = 8 * 2**30


@dataclass(frozen=True)
class Plan:
    blades: int
    segments: int
    triangles: int
    bytes: int
    refusal: str
    """Why it cannot be written, or nothing."""


def format_of(path: Path) -> str:
    if path.suffix.lower() not in (".glb", ".obj"):
        raise GrassError(f"Cannot tell the format of {path}. End its name with .glb or .obj.")
    return path.suffix.lower()


def plan(
    blades: int,
    modelled: int,
    kind: str,
    instanced: bool = False,
    segments: int = 0,
    max_triangles: int = 0,
) -> Plan:
    """For so many blades of `modelled` segments, in a file that ends with `kind`."""
    if instanced and kind == ".obj":
        raise GrassError("An .obj file cannot hold instances. Use .glb, or leave instancing off.")
    segments = min(SEGMENTS.stored(segments) or modelled, modelled)
    sides = 2 if kind == ".glb" else 1
    if budget := BUDGET.stored(max_triangles):
        if budget < sides:
            raise GrassError(f"One blade takes {sides} triangles. Raise max_triangles.")
        segments = max(min(segments, (budget // sides // max(blades, 1) + 1) // 2), 1)
        blades = min(blades, budget // sides)
    counts = blades, 2 * segments + 1, 2 * segments - 1
    if kind == ".obj":
        size, limit, holder = obj.size(*counts), OBJ_LIMIT, "an .obj export is limited to 8 GiB"
    else:
        size = glb.instanced_size(*counts, BENDS) if instanced else glb.merged_size(*counts)
        limit, holder = gltf.LIMIT, "glTF holds at most 4 GiB"
    refusal = (
        f"The file would take {size / 2**30:,.1f} GiB, and {holder}. "
        "Choose fewer segments, a triangle budget, a region, or an instanced .glb."
    )
    return Plan(blades, segments, blades * counts[2] * sides, size, refusal if size > limit else "")


def inside(positions: np.ndarray, region: Any) -> np.ndarray:
    """The rows within an object's own X and Y bounds, or within (min x, min y, max x, max y)."""
    if region is None:
        return np.arange(len(positions))
    if isinstance(region, bpy.types.Object):
        inverse = np.array(region.matrix_world.inverted_safe())
        positions = positions @ inverse[:3, :3].T + inverse[:3, 3]
        corners = np.array(region.bound_box)[:, :2]
        if region.type == "EMPTY":
            corners = np.array([(-1, -1), (1, 1)]) * region.empty_display_size
    else:
        try:
            corners = np.array(region, float).reshape(2, 2)
        except (TypeError, ValueError) as error:
            expected = "an object or (min x, min y, max x, max y)"
            raise GrassError(f"region must be {expected}, not {region!r}.") from error
    (x, y), low, high = positions.T[:2], corners.min(axis=0), corners.max(axis=0)
    return np.flatnonzero((low[0] <= x) & (x <= high[0]) & (low[1] <= y) & (y <= high[1]))
