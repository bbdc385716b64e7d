"""The artist's own meshes as plants: one unit high, in one mesh, with one texture."""

import hashlib
import math
from dataclasses import replace

import bpy
import numpy as np
from bpy.types import Image, Material, Object

from ...blender import compat, images, scenes, tags
from ...blender.materials import base_color_of
from ...blender.meshes import new_mesh, read_array, read_triangles, replace_mesh
from ...core.constants import MOST_PLANTS, PLANT_CHOICES
from ...core.errors import GrassError
from ...core.geometry.attributes import KIND, H
from ...core.geometry.mesh import Mesh, joined, normalized
from ...core.images import filters
from ...core.images.color import to_srgb
from ...core.settings.inputs import CUMULATIVE_WEIGHTS, HAS_OWN_COLORS, InputValues
from ...core.settings.row import Values
from ...core.settings.table import style_of
from .. import collections, create
from ..parts import Part, Parts
from . import textures

WEIGHT = "grass_weight"
"""A custom property of each plant in a collection."""
MOST_TRIANGLES = 20_000
_CELL, _BORDER = 512, 0.01
Paint = tuple[Image | None, tuple[float, ...]]
"""A material's prepared image or None, and its linear colour."""


def plant_objects(values: Values) -> list[Object]:
    found = (
        collections.list_members(values["plants"])
        if values["plants"]
        else filter(None, [values["plant"]])
    )
    return [obj for obj in found if obj.type in ("MESH", "CURVE", "SURFACE", "FONT")]


def update_plants(
    parts: Parts, values: Values, used: dict[str, Image | None], notes: list[str]
) -> InputValues:
    """Fills the blade's object. The plants' picture, or none, becomes the "texture" of `used`."""
    shapes: dict[Object, list[tuple[Mesh, Paint]]] = {}
    for obj in plant_objects(values) if style_of(values).has_roots else ():
        try:
            if len(shapes) == MOST_PLANTS:
                raise GrassError(f"A field takes {MOST_PLANTS} plants")
            shapes[obj] = _read_pieces(obj, parts.field.object, notes)
        except GrassError as error:
            notes.append(f"{error}, so {obj.name} is left out.")
    if not shapes and (named := values["plants"] or values["plant"]) and style_of(values).has_roots:
        notes.append(f"{named.name} gives no plant, so the built-in one grows.")
    inputs: InputValues = {
        HAS_OWN_COLORS: False,
        **dict.fromkeys(CUMULATIVE_WEIGHTS, PLANT_CHOICES),
    }
    if not shapes:
        _fill(parts.blade, None)
        return inputs
    weights = np.array([plant_weight(obj) if values["plants"] else 1 for obj in shapes]) + 1e-9
    inputs |= zip(
        CUMULATIVE_WEIGHTS,
        np.rint(np.cumsum(weights)[:-1] / weights.sum() * PLANT_CHOICES).tolist(),
        strict=False,
    )
    paints = list(dict.fromkeys(paint for pieces in shapes.values() for _, paint in pieces))
    _fill(parts.blade, _normalized(list(shapes.values()), paints))
    colored = any(slot.material for obj in shapes for slot in obj.material_slots)
    used["texture"] = _atlas(paints) if colored else None
    return inputs | {HAS_OWN_COLORS: colored}


def _read_pieces(obj: Object, field: Object, notes: list[str]) -> list[tuple[Mesh, Paint]]:
    """A piece for each material, turned and scaled as in the scene."""
    if collections.is_deleted(obj):
        raise GrassError("It was deleted")
    materials = [slot.material for slot in obj.material_slots] or [None]
    obj = obj.evaluated_get(scenes.depsgraph_of(scenes.scene_of(field)))
    data = obj.to_mesh()
    try:
        if not data or not 0 < len(data.loop_triangles) <= MOST_TRIANGLES:
            raise GrassError(f"A plant needs from 1 to {MOST_TRIANGLES:,} triangles")
        mesh = read_triangles(
            data, uvs=(next((uv.name for uv in data.uv_layers if uv.active_render), ""),)
        )
        slots = read_array(data.loop_triangles, "material_index", dtype=np.int32)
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
    slots = slots.clip(0, len(materials) - 1)
    return [(mesh.part(slots == slot), _paint(materials[slot], notes)) for slot in np.unique(slots)]


def plant_weight(obj: Object) -> float:
    if obj.get(WEIGHT) is None and not obj.library:
        obj[WEIGHT] = 1.0
        compat.describe_property(obj, WEIGHT, min=0.0, description="How common this plant is")
    return max(float(obj.get(WEIGHT, 1.0)), 0.0)


def _paint(material: Material | None, notes: list[str]) -> Paint:
    image, color = base_color_of(material)
    try:
        return textures.packed_copy(image, "cutout") if image else None, color
    except GrassError as error:
        assert material
        notes.append(f"{error}, so {material.name} is plain.")
        return None, tuple(np.array(material.diffuse_color)[:3].tolist())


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


def _atlas(paints: list[Paint]) -> Image:
    def pixels() -> np.ndarray:
        across = math.ceil(len(paints) ** 0.5)
        side = _CELL if any(image for image, _ in paints) else 64
        cells = np.zeros((across**2, side, side, 4), np.float32)
        for cell, (image, color) in zip(cells, paints, strict=False):
            cell[:] = (
                filters.resized(images.pixels_of(image), side) if image else (*to_srgb(color), 1)
            )
        rows = cells.reshape(across, across, side, side, 4).swapaxes(1, 2)
        return filters.bled(rows.reshape(across * side, -1, 4))

    if len(paints) == 1 and paints[0][0]:
        return paints[0][0]
    key = repr([(tags.role_of(image), color) for image, color in paints])
    return images.packed_image(
        f"plants {hashlib.sha256(key.encode()).hexdigest()[:16]}", pixels, is_color=True
    )


def _fill(blade: Part, mesh: Mesh | None) -> None:
    columns = (mesh.positions, mesh.normals, mesh.uvs, mesh.triangles) if mesh else ()
    digest = (
        hashlib.sha256(b"".join(each.tobytes() for each in columns)).hexdigest() if mesh else ""
    )
    if blade.mesh.get(images.DIGEST, "") != digest:
        data = new_mesh(blade.object.name, mesh) if mesh else bpy.data.meshes.new(blade.object.name)
        data[images.DIGEST] = digest
        replace_mesh(blade.object, data)
        for modifier in create.transfers_of(blade.object):
            modifier.show_viewport = modifier.show_render = mesh is None
