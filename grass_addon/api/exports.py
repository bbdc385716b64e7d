"""Writes fields to files."""

from typing import Any

import bpy
import numpy as np

from ..core import color, files
from ..export import meshes
from ..export.plan import Plan, format_of
from ..preview import snapshot
from ..scene import (
    images,
)
from .field import Field, FilePath, absolute, object_of


def export_blade(field: Field, path: FilePath, *, segments: int = 0) -> None:
    """Writes the blade as .obj or .glb: straight, 1 m high, with its root at the origin."""
    meshes.write_blade(object_of(field), absolute(path), segments)


def export_field(
    field: Field,
    path: FilePath,
    *,
    instanced: bool = False,
    segments: int = 0,
    max_triangles: int = 0,
    region: Any = None,
) -> Plan:
    """Writes the blades as .obj or .glb, as they stand at the current frame."""
    options = {"instanced": instanced, "segments": segments, "max_triangles": max_triangles}
    return meshes.write_field(object_of(field), absolute(path), region, **options)


def plan_export(field: Field, path: FilePath, *, region: Any = None, **options: Any) -> Plan:
    """What `export_field` would write, given the same arguments."""
    return meshes.planned(object_of(field), format_of(absolute(path)), region, **options)


def save_preview(path: FilePath, size: tuple[int, int] = (1280, 720), samples: int = 2) -> None:
    """Writes a PNG of the live shader from the scene's camera, with samples² rays for a pixel."""
    with files.replacing(absolute(path)) as draft:
        pixels = snapshot.picture(bpy.context.scene, *size, samples)
        pixels[..., :3] = color.to_srgb(pixels[..., :3] / np.maximum(pixels[..., 3:], 1e-6))
        draft.write_bytes(images.to_png(pixels))
