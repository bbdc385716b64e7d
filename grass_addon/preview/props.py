"""The scene's own objects, for pictures in which Blender does not draw them or give their depth."""

from dataclasses import dataclass
from typing import Any

import gpu
import numpy as np
from mathutils import Matrix

from ..scene import arrays, parts, versions
from . import uploads
from .frame import Frame
from .state import state
from .store import Store


@dataclass(frozen=True)
class Prop:
    owner: Any
    """The original object whose visibility decides."""
    batch: Any
    matrix: np.ndarray
    albedo: tuple[float, ...]


def gathered(depsgraph: Any, store: Store) -> list[Prop]:
    """Every solid mesh, instances included. Curves and text arrive as mesh instances too."""
    found = []
    for instance in depsgraph.object_instances:
        obj, owner = instance.object, (instance.parent or instance.object).original
        solid = owner.display_type in ("SOLID", "TEXTURED") and instance.show_self
        if solid and obj.type == "MESH" and obj.data.polygons and not parts.is_field(owner):
            found.append(
                Prop(owner, batch_of(obj, store), np.array(instance.matrix_world), _albedo(obj))
            )
    return found


def batch_of(obj: Any, store: Store) -> Any:
    def make() -> Any:
        mesh = arrays.triangles(obj.data, uvs=False)
        return uploads.batch({"position": mesh.positions, "normal": mesh.normals}, mesh.triangles)

    return store.of(obj, ("batch", obj.data.as_pointer()), make)


def draw(props: list[Prop], frame: Frame) -> None:
    shader = frame.use("prop")
    with state(blend="NONE", write_depth=True):
        for prop in props:
            from_eye = prop.matrix.copy()
            from_eye[:3, 3] -= frame.view.eye
            shader.uniform_float("placement", Matrix(from_eye.tolist()))
            shader.uniform_float("albedo", prop.albedo)
            prop.batch.draw(shader)


def draw_depth(props: list[Prop], frame: Frame) -> None:
    gpu.state.active_framebuffer_get().clear(depth=1.0)  # 4.3 leaves it as it was.
    gpu.state.color_mask_set(False, False, False, False)
    try:
        draw(props, frame)
    finally:
        gpu.state.color_mask_set(True, True, True, True)


def _albedo(obj: Any) -> tuple[float, ...]:
    material = obj.active_material
    if material is None:
        return 0.8, 0.8, 0.8
    tree = versions.active_tree(material)
    for node in tree.nodes if tree else ():
        if node.type == "BSDF_PRINCIPLED":
            return tuple(node.inputs["Base Color"].default_value[:3])
    return tuple(material.diffuse_color[:3])
