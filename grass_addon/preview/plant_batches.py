"""Each of a field's plants on the GPU, with the roots that it grows from."""

from dataclasses import dataclass

import numpy as np
from gpu.types import GPUBatch

from ..blender.meshes import read_plant, read_roots
from ..core.geometry import lod_meshes, lod_table
from ..core.geometry.attributes import COPY, CURL, H
from ..core.geometry.mesh import Mesh
from ..core.lru import LruCache
from ..core.settings.row import Values
from ..field import parts
from ..field.read.shader_inputs import ShaderInputs
from .device import uploads
from .device.cache import GpuCache
from .root_buffer import RootBuffer


@dataclass(frozen=True)
class PlantBatch:
    """One of a field's plants."""

    roots: RootBuffer
    meshes: list[Mesh]
    """Its levels of detail."""
    batches: list[GPUBatch]
    table: lod_table.LodTable
    uniforms: Values


def list_batches(field: parts.Parts, inputs: ShaderInputs, cache: GpuCache) -> list[PlantBatch]:
    roots, plant = field.roots.object, field.blade.object
    levels = cache.for_data(
        plant,
        "levels",
        lambda: list(
            map(lod_meshes.lod_levels, lod_meshes.split_plants(read_plant(field.blade.mesh)))
        ),
    )
    batches = cache.for_data(
        plant, "batches", lambda: [list(map(_chunk, meshes)) for meshes in levels]
    )
    weights, side = (
        inputs.cumulative_weights(len(levels)),
        inputs.values["patch_side"] * inputs.is_open,
    )
    buffers = cache.for_data(roots, "buffers", lambda: LruCache(1)).get(
        weights,
        lambda: [RootBuffer(each, side) for each in read_roots(field.roots.mesh).by_plant(weights)],
    )
    tables = list(map(inputs.lod_table, levels))
    return list(
        map(PlantBatch, buffers, levels, batches, tables, map(inputs.uniforms, levels, tables))
    )


def _chunk(mesh: Mesh) -> GPUBatch:
    chunk = lod_meshes.chunk_mesh(mesh)
    attributes = {
        "position_copy": np.column_stack([chunk.positions, chunk.extras[COPY]]),
        "normal_h": np.column_stack([chunk.normals, chunk.extras[H]]),
        "uv_curl": np.column_stack([chunk.uvs, chunk.extras[CURL]]),
    }
    return uploads.batch(attributes, chunk.triangles)
