"""A blade or a field as .obj, through Blender's own exporter."""

from pathlib import Path

import bpy
import numpy as np

from ..core.attributes import COLOR
from ..core.mesh import Mesh, repeated
from ..core.posed import Copies, Posed
from ..scene import arrays
from ..scene.scratch import in_scene, scratch


def size(blades: int, vertices: int, triangles: int) -> int:
    """An estimate: numbers as text vary in length."""
    digits = len(str(blades * vertices))
    return blades * (vertices * 76 + triangles * (6 * digits + 14))


def field(path: Path, name: str, blades: Posed, copies: Copies) -> None:
    plant, axes = copies.plant, blades.axes()
    mesh = Mesh(
        (copies.offsets(blades, axes) + blades.positions[:, None]).reshape(-1, 3),
        copies.lifted(copies.turned_normals(blades, axes), blades.grounds)[0].reshape(-1, 3),
        np.tile(plant.uvs, (len(blades), 1)),
        repeated(plant.triangles, len(plant.positions), len(blades)),
        {COLOR: copies.colors(blades.color_terms()).reshape(-1, 4)},
    )
    write(path, name, mesh)


def write(path: Path, name: str, mesh: Mesh) -> None:
    """A scene of its own leaves the user's selection and mode alone."""
    name = "_".join(name.split())  # A line break in it would start a new statement.
    with scratch() as temporary:
        scene = temporary(bpy.data.scenes.new("Grass Export"))
        data = temporary(arrays.new_mesh(name, mesh))
        scene.collection.objects.link(temporary(bpy.data.objects.new(f"{name}_mesh", data)))
        path.touch()  # The exporter would only print that it cannot write.
        with in_scene(scene, active_object=None, edit_object=None):
            bpy.ops.wm.obj_export(
                filepath=str(path), export_colors=COLOR in mesh.extras, export_materials=False
            )
