"""A blade or a field as .obj, through Blender's own exporter."""

import re
import zlib
from pathlib import Path

import bpy
import numpy as np

from ..blender.temp_data import in_scene, temporary_data
from ..core import files
from ..core.errors import GrassError
from ..core.files import DRAFT
from ..core.geometry.attributes import COLOR
from ..core.geometry.mesh import Mesh
from ..core.geometry.posed import Groups
from . import flat
from .shells import Stack
from .surface import Surface


def size(blades: int, vertices: int, triangles: int) -> int:
    """An estimate: numbers as text vary in length."""
    digits = len(str(blades * vertices))
    return blades * (vertices * 76 + triangles * (6 * digits + 14))


def field(path: Path, name: str, groups: Groups, surface: Surface) -> None:
    _write(path, name, flat.merge_plants(groups, surface), (1, 1, 1))


def blade(path: Path, name: str, plant: Mesh, surface: Surface) -> None:
    _write(path, name, flat.Flat(plant, [surface.png]), surface.color)


def stack(path: Path, name: str, shells: Stack, _surface: Surface) -> None:
    _write(path, name, flat.merge_shells(shells), (1, 1, 1))


def _write(path: Path, name: str, whole: flat.Flat, color: tuple[float, ...]) -> None:
    """Without a texture, there is no .mtl."""
    if not path.name.isprintable():  # It is written into the file.
        raise GrassError(f"{path.name!r} has a control character in it. Choose another name.")
    name = "_".join(name.split())  # A line break in it would start a new statement.
    with temporary_data() as temporary:
        # A scene of its own leaves the user's selection and mode alone.
        scene = temporary(bpy.data.scenes.new("Grass Export"))
        data = temporary(whole.as_data(name))
        scene.collection.objects.link(temporary(bpy.data.objects.new(f"{name}_mesh", data)))
        library = ""
        for number, png in enumerate(filter(None, whole.pngs), 1):
            material = temporary(bpy.data.materials.new(f"Grass_{number}"))
            data.materials.append(material)
            file = f"{_texture_stem(path.stem.removeprefix(DRAFT))}_texture_{number}.png"
            path.with_name(DRAFT + file).write_bytes(png)
            library += f"newmtl {material.name}\nKd {' '.join(f'{c:.4f}' for c in color)}\n"
            library += f"map_Kd {file}\nmap_d {file}\n"
        path.touch()  # The exporter would only print that it cannot write.
        with in_scene(scene, active_object=None, edit_object=None), files.written_by_blender(path):
            bpy.ops.wm.obj_export(
                filepath=str(path),
                export_colors=COLOR in whole.mesh.extras,
                export_materials=bool(library),
            )
        if not _is_whole(path, len(data.vertices), len(data.polygons)):
            files.fail_as_cut_short(path)
    if library:
        path.with_suffix(".mtl").write_text(library, encoding="utf-8")
        with path.open("r+b") as written:  # It names the draft of the .mtl.
            head = written.read(1024).replace(f"mtllib {DRAFT}".encode(), b"\nmtllib ", 1)
            written.seek(0)
            written.write(head)


def _texture_stem(stem: str) -> str:
    """Different for each name, and without what an .mtl takes for a separator or an option."""
    plain = re.sub(r"^-|[^\w.-]", "_", stem)
    return stem if plain == stem else f"{plain}_{zlib.crc32(stem.encode()):08x}"


def _is_whole(path: Path, vertices: int, faces: int) -> bool:
    """The exporter ignores a failed write and goes on, so any stretch may be missing."""
    counts = dict.fromkeys((b"v ", b"vt", b"vn", b"f "), 0)
    tail = b""
    with path.open("rb") as file:
        while lines := file.read(1 << 22) + file.readline():
            if not lines.endswith(b"\n"):
                return False
            text = np.frombuffer(b"\n" + lines + b"\n", np.uint8)
            starts = np.flatnonzero(text[:-2] == ord("\n")) + 1
            first, second = text[starts], text[starts + 1]
            for kind in counts:
                counts[kind] += int(np.count_nonzero((first == kind[0]) & (second == kind[1])))
            tail = (tail + lines[-4096:])[-4096:]
    # Equal UVs and normals are merged, so only the faces tell how many there must be.
    corners = re.findall(rb" \d+/(\d*)/(\d+)", tail)
    return (
        bool(tail)
        and (counts[b"v "], counts[b"f "]) == (vertices, faces)
        and all(int(uv or 0) <= counts[b"vt"] and int(n) <= counts[b"vn"] for uv, n in corners)
    )
