"""The scene's own objects, for pictures in which Blender does not draw them or give their depth."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import gpu
import numpy as np
from bpy.types import ID, Depsgraph, Object
from gpu.types import GPUBatch
from mathutils import Matrix

from ..blender import materials, meshes
from ..field import parts
from .device import uploads
from .device.cache import GpuCache
from .device.programs import CompileError
from .device.state import state
from .frame import Frame


@dataclass(frozen=True)
class SceneMesh:
    owner: Object
    """The original object whose visibility decides."""
    batch: GPUBatch
    albedo: tuple[float, ...]
    matrices: list[np.ndarray]

    @cached_property
    def key(self) -> tuple[GPUBatch, int]:
        """Equal for meshes that throw the same shadow."""
        return self.batch, hash(np.array(self.matrices).tobytes())


def gather_meshes(depsgraph: Depsgraph, cache: GpuCache) -> list[SceneMesh]:
    """Every solid mesh, instances included. Curves and text arrive as mesh instances too."""
    found: dict[tuple[Object, int], SceneMesh | None] = {}
    for instance in depsgraph.object_instances:
        obj = cast(Object, instance.object)
        owner = cast(Object, (instance.parent or obj).original)
        if obj.type == "MESH" and instance.show_self:
            key = owner, cast(ID, obj.data).as_pointer()
            if key not in found:
                found[key] = _scene_mesh(obj, owner, cache)
            if occluder := found[key]:
                occluder.matrices.append(np.array(instance.matrix_world))
    return list(filter(None, found.values()))


def _scene_mesh(obj: Object, owner: Object, cache: GpuCache) -> SceneMesh | None:
    if owner.display_type in ("WIRE", "BOUNDS") or parts.is_field(owner):
        return None
    batch = cache.for_data(obj, ("batch", meshes.mesh_of(obj).as_pointer()), lambda: _batch(obj))
    if batch is None:
        return None
    return SceneMesh(owner, batch, materials.base_color_of(obj.active_material)[1], [])


def _batch(obj: Object) -> GPUBatch | None:
    data = meshes.mesh_of(obj)
    if data.is_editmode:  # It then shows no faces.
        data = obj.to_mesh()
    mesh = meshes.read_triangles(data, uvs=()) if data.polygons else None
    obj.to_mesh_clear()
    if mesh is None:
        return None
    return uploads.batch({"position": mesh.positions, "normal": mesh.normals}, mesh.triangles)


def draw(occluders: list[SceneMesh], frame: Frame) -> None:
    shader = frame.use("scene_mesh")
    with state(blend="NONE", write_depth=True):
        for occluder in occluders:
            shader.uniform_float("u_albedo", occluder.albedo)
            from_eye = np.array(occluder.matrices)
            from_eye[:, :3] *= frame.unit
            from_eye[:, :3, 3] -= frame.view.eye
            for matrix in from_eye.tolist():
                shader.uniform_float("u_placement", cast("Sequence[float]", Matrix(matrix)))
                occluder.batch.draw(shader)


def draw_depth(occluders: list[SceneMesh], frame: Frame) -> None:
    """If its program does not compile, objects hide no grass."""
    gpu.state.active_framebuffer_get().clear(depth=1.0)  # 4.3 leaves it as it was.
    gpu.state.color_mask_set(False, False, False, False)
    try:
        with suppress(CompileError):
            draw(occluders, frame)
    finally:
        gpu.state.color_mask_set(True, True, True, True)
