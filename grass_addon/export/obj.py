"""A blade or a field as .obj, through Blender's own exporter."""

from pathlib import Path

import bpy
import numpy as np

from ..core.attributes import COLOR
from ..core.errors import GrassError
from ..core.mesh import Mesh, joined, repeated
from ..core.posed import Copies, Groups, Posed, colors
from ..scene import arrays, images
from ..scene.scratch import in_scene, scratch
from .shells import Stack
from .surface import Surface


def size(blades: int, vertices: int, triangles: int) -> int:
    """An estimate: numbers as text vary in length."""
    digits = len(str(blades * vertices))
    return blades * (vertices * 76 + triangles * (6 * digits + 14))


def field(path: Path, name: str, groups: Groups, surface: Surface) -> None:
    _write(path, name, joined([_merged(*group) for group in groups]), [surface.png], (1, 1, 1))


def _merged(blades: Posed, copies: Copies) -> Mesh:
    plant, axes = copies.plant, blades.axes()
    return Mesh(
        (copies.offsets(blades, axes) + blades.positions[:, None]).reshape(-1, 3),
        copies.lifted(copies.turned_normals(blades, axes), blades.grounds)[0].reshape(-1, 3),
        np.tile(plant.uvs, (len(blades), 1)),
        repeated(plant.triangles, len(plant.positions), len(blades)),
        {COLOR: colors(plant, blades.terms).reshape(-1, 4)},
    )


def blade(path: Path, name: str, plant: Mesh, surface: Surface) -> None:
    _write(path, name, plant, [surface.png], surface.color)


def stack(path: Path, name: str, shells: Stack, _surface: Surface) -> None:
    """An .mtl has no cut-off, so each layer gets a picture of its own."""
    ground, layers = shells.ground, range(len(shells.heights))
    mesh = Mesh(
        np.concatenate([shells.positions(layer) for layer in layers]),
        np.tile(ground.normals, (len(layers), 1)),
        np.tile(ground.uvs, (len(layers), 1)),
        repeated(ground.triangles, len(ground.positions), len(layers)),
        {COLOR: np.concatenate([shells.colors(layer) for layer in layers])},
    )
    pngs = [images.to_png(shells.strands > cutoff) for cutoff in shells.cutoffs]
    _write(path, name, mesh, pngs, (1, 1, 1))


def _write(path: Path, name: str, mesh: Mesh, pngs: list[bytes], color: tuple[float, ...]) -> None:
    """The triangles are shared out evenly among the textures. Without any, there is no .mtl."""
    if not path.name.isprintable():  # It is written into the file.
        raise GrassError(f"{path.name!r} has a control character in it. Choose another name.")
    name = "_".join(name.split())  # A line break in it would start a new statement.
    with scratch() as temporary:
        # A scene of its own leaves the user's selection and mode alone.
        scene = temporary(bpy.data.scenes.new("Grass Export"))
        data = temporary(arrays.new_mesh(name, mesh))
        scene.collection.objects.link(temporary(bpy.data.objects.new(f"{name}_mesh", data)))
        library = ""
        for number, png in enumerate(filter(None, pngs), 1):
            data.materials.append(temporary(bpy.data.materials.new(f"Grass_{number}")))
            file = f"{bpy.path.clean_name(path.stem)}_texture_{number}.png"
            path.with_name(file).write_bytes(png)
            library += (
                f"newmtl {data.materials[-1].name}\nKd {' '.join(f'{c:.4f}' for c in color)}\n"
            )
            library += f"map_Kd {file}\nmap_d {file}\n"
        slots = np.repeat(np.arange(len(pngs), dtype=np.int32), len(mesh.triangles) // len(pngs))
        data.attributes.new("material_index", "INT", "FACE").data.foreach_set("value", slots)
        path.touch()  # The exporter would only print that it cannot write.
        with in_scene(scene, active_object=None, edit_object=None):
            bpy.ops.wm.obj_export(
                filepath=str(path),
                export_colors=COLOR in mesh.extras,
                export_materials=bool(library),
            )
    if library:
        path.with_suffix(".mtl").write_text(library, encoding="utf-8")
