"""The artist's own meshes as plants: one unit high, in one mesh, with one texture."""

import hashlib
import math
from dataclasses import replace
from typing import Any

import bpy
import numpy as np

from ..core import pictures
from ..core.attributes import KIND, H
from ..core.color import to_srgb
from ..core.constants import LOTTERY, MOST_PLANTS
from ..core.errors import GrassError
from ..core.mesh import Mesh, joined, normalized
from ..core.setting import Values
from ..core.settings import style_of
from . import arrays, evaluated, grounds, images, members, parts, stamps, textures
from .nodes.pose_nodes import SHARES

WEIGHT = "grass_weight"
"""A custom property of each plant in a collection."""
MOST_TRIANGLES = 20_000
_CELL, _BORDER = 512, 0.01
Paint = tuple[Any, tuple[float, ...]]
"""A material's prepared image or None, and its linear colour."""


def sources(values: Values) -> list[Any]:
    found = members.of(values["plants"]) if values["plants"] else filter(None, [values["plant"]])
    return [obj for obj in found if obj.type in ("MESH", "CURVE", "SURFACE", "FONT")]


def refresh(own: parts.Parts, values: Values, notes: list[str]) -> Values:
    """Fills the blade's object, and returns inputs for the field, and its "texture" if any."""
    shapes: dict[Any, list[tuple[Mesh, Paint]]] = {}
    for obj in sources(values) if style_of(values) != "shells" else ():
        try:
            if len(shapes) == MOST_PLANTS:
                raise GrassError(f"A field takes {MOST_PLANTS} plants")
            shapes[obj] = read(obj, own["field"].object, notes)
        except GrassError as error:
            notes.append(f"{error}, so {obj.name} is left out.")
    if (
        not shapes
        and (named := values["plants"] or values["plant"])
        and style_of(values) != "shells"
    ):
        notes.append(f"{named.name} gives no plant, so the built-in one grows.")
    inputs: Values = dict.fromkeys(SHARES, LOTTERY) | {"Has Own Colors": False}
    if not shapes:
        _fill(own["blade"].object, None)
        return inputs
    weights = np.array([weight(obj) if values["plants"] else 1 for obj in shapes]) + 1e-9
    inputs |= zip(
        SHARES, np.rint(np.cumsum(weights)[:-1] / weights.sum() * LOTTERY).tolist(), strict=False
    )
    paints = list(dict.fromkeys(paint for pieces in shapes.values() for _, paint in pieces))
    _fill(own["blade"].object, _normalized(list(shapes.values()), paints))
    colored = any(slot.material for obj in shapes for slot in obj.material_slots)
    return inputs | {"Has Own Colors": colored, "texture": _atlas(paints) if colored else None}


def read(obj: Any, field: Any, notes: list[str]) -> list[tuple[Mesh, Paint]]:
    """A piece for each material, turned and scaled as in the scene."""
    if members.is_deleted(obj):
        raise GrassError("It was deleted")
    obj = obj.evaluated_get(evaluated.depsgraph_of(evaluated.scene_of(field)))
    data = obj.to_mesh()
    try:
        if not 0 < len(data.loop_triangles) <= MOST_TRIANGLES:
            raise GrassError(f"A plant needs from 1 to {MOST_TRIANGLES:,} triangles")
        mesh = arrays.triangles(
            data, uvs=(next((uv.name for uv in data.uv_layers if uv.active_render), ""),)
        )
        slots = arrays.read(data.loop_triangles, "material_index", dtype=np.int32)
    finally:
        obj.to_mesh_clear()
    turn = np.array(obj.matrix_world)[:3, :3]
    mesh = replace(
        mesh,
        positions=mesh.positions @ turn.T,
        normals=normalized(mesh.normals @ np.linalg.pinv(turn)),
        triangles=mesh.triangles[:, :: -1 if np.linalg.det(turn) < 0 else 1],
    )
    if not np.ptp(mesh.positions[:, 2]) > 1e-6:
        raise GrassError("A plant must stand up along Z")
    materials = [slot.material for slot in obj.original.material_slots] or [None]
    slots = slots.clip(0, len(materials) - 1)
    return [(mesh.part(slots == slot), _paint(materials[slot], notes)) for slot in np.unique(slots)]


def weight(obj: Any) -> float:
    if WEIGHT not in obj and not obj.library:
        obj[WEIGHT] = 1.0
        obj.id_properties_ui(WEIGHT).update(min=0.0, description="How common this plant is")
    return max(float(obj.get(WEIGHT, 1.0)), 0.0)


def _paint(material: Any, notes: list[str]) -> Paint:
    image, color = grounds.surface_of(material)
    try:
        return image and textures.prepared(image, "cutout"), color
    except GrassError as error:
        notes.append(f"{error}, so {material.name} is plain.")
        return None, tuple(material.diffuse_color[:3])


def _normalized(plants: list[list[tuple[Mesh, Paint]]], paints: list[Paint]) -> Mesh:
    """Each stands on the middle of its lowest part. The tallest is one unit high."""
    meshes = [
        joined([_in_atlas(mesh, paints.index(paint), len(paints)) for mesh, paint in pieces])
        for pieces in plants
    ]
    tallest = max(np.ptp(mesh.positions[:, 2]) for mesh in meshes)
    for kind, mesh in enumerate(meshes):
        z = mesh.positions[:, 2]
        h = (z - z.min()) / np.ptp(z)
        foot = mesh.positions[h < 0.05]
        root = *(foot.min(axis=0) + foot.max(axis=0))[:2] / 2, z.min()
        extras = {H: h, KIND: np.full(len(h), kind)}
        meshes[kind] = replace(mesh, positions=(mesh.positions - root) / tallest, extras=extras)
    return joined(meshes)


def _in_atlas(mesh: Mesh, cell: int, cells: int) -> Mesh:
    if cells == 1:
        return mesh
    across = math.ceil(cells**0.5)
    inside = (mesh.uvs - np.floor(mesh.uvs.min(axis=0) + 0.01)).clip(_BORDER, 1 - _BORDER)
    return replace(mesh, uvs=(inside + divmod(cell, across)[::-1]) / across)


def _atlas(paints: list[Paint]) -> Any:
    def pixels() -> np.ndarray:
        across = math.ceil(len(paints) ** 0.5)
        side = _CELL if any(image for image, _ in paints) else 64
        cells = np.zeros((across**2, side, side, 4), np.float32)
        for cell, (image, color) in zip(cells, paints, strict=False):
            cell[:] = (
                pictures.resized(images.pixels_of(image), side) if image else (*to_srgb(color), 1)
            )
        rows = cells.reshape(across, across, side, side, 4).swapaxes(1, 2)
        return pictures.bled(rows.reshape(across * side, -1, 4))

    if len(paints) == 1 and paints[0][0]:
        return paints[0][0]
    key = repr([(stamps.role_of(image), color) for image, color in paints])
    return images.packed(
        f"plants {hashlib.sha256(key.encode()).hexdigest()[:16]}", pixels, is_color=True
    )


def _fill(blade: Any, mesh: Mesh | None) -> None:
    columns = (mesh.positions, mesh.normals, mesh.uvs, mesh.triangles) if mesh else ()
    digest = (
        hashlib.sha256(b"".join(each.tobytes() for each in columns)).hexdigest() if mesh else ""
    )
    if blade.data.get(images.DIGEST, "") != digest:
        data = arrays.new_mesh(blade.name, mesh) if mesh else bpy.data.meshes.new(blade.name)
        data[images.DIGEST] = digest
        arrays.replace_mesh(blade, data)
        for modifier in (each for each in blade.modifiers if each.type == "DATA_TRANSFER"):
            modifier.show_viewport = modifier.show_render = mesh is None
