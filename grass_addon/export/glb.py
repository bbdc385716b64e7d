"""A blade, a merged field or an instanced field as .glb. docs/export.md lists the channels."""

from pathlib import Path

import numpy as np

from ..blender import images
from ..core import parallel
from ..core.geometry import tiles
from ..core.geometry.attributes import ROW, H
from ..core.geometry.mesh import Mesh, repeated
from ..core.geometry.posed import Copies, Groups, Posed, colors
from ..core.settings.row import Values
from . import gltf
from .gltf import Y_UP, Document
from .shells import Stack
from .surface import Surface

_TILE_VERTICES = 0xFFFF
_INSTANCING, _UNLIT = "EXT_mesh_gpu_instancing", "KHR_materials_unlit"


def blade(path: Path, name: str, plant: Mesh, surface: Surface) -> None:
    with gltf.writing(path, name, 1) as document:
        material = _material(document, surface, surface.color, two_sided=True)
        attributes = {
            "POSITION": document.positions(plant.positions @ Y_UP),
            "NORMAL": document.accessor(plant.normals @ Y_UP),
            "TEXCOORD_0": document.uvs(plant.uvs),
        }
        indices = document.indices(plant.triangles)
        primitive = {"attributes": attributes, "indices": indices, "material": material}
        document.add("nodes", {"mesh": document.add("meshes", {"primitives": [primitive]})})


def merged_size(blades: int, vertices: int, triangles: int) -> int:
    in_tile = min(blades, _TILE_VERTICES // vertices)
    shared = in_tile * (vertices * 8 + triangles * 12)
    return blades * vertices * 68 + shared + gltf.text_room(2 * blades // max(in_tile, 1))


def merged(path: Path, name: str, groups: Groups, surface: Surface) -> None:
    tiled = [
        _tiles(blades, max(_TILE_VERTICES // len(copies.plant.positions), 1))
        for blades, copies in groups
    ]
    with gltf.writing(path, name, sum(map(len, tiled))) as document:
        material = _material(document, surface)
        for (blades, copies), rows in zip(groups, tiled, strict=True):
            _add_tiles(document, blades, copies, rows, material)


def _add_tiles(
    document: Document, blades: Posed, copies: Copies, tiled: list[np.ndarray], material: int
) -> None:
    """`doubleSided` would turn the back's normals down, so the back is a primitive of its group."""
    plant, vertices, most = copies.plant, len(copies.plant.positions), max(map(len, tiled))
    uvs = document.uvs(np.tile(plant.uvs, (most, 1)))
    faces = repeated(plant.triangles, vertices, most)
    sides = document.indices(faces), document.indices(faces[:, ::-1])
    for origin, bounds, columns, both in parallel.mapped(
        lambda rows: _tile(blades.take(rows), copies), tiled
    ):
        count, options = len(both[0]), {"POSITION": bounds, "COLOR_0": {"normalized": True}}
        shared = {
            key: document.accessor(rows, gltf.VERTICES, **options.get(key, {}))
            for key, rows in columns.items()
        } | {"TEXCOORD_0": document.start_of(uvs, count)}
        primitives = [
            {
                "attributes": shared | {"NORMAL": document.accessor(normals)},
                "indices": document.start_of(indices, count // vertices * plant.triangles.size),
                "material": material,
            }
            for normals, indices in zip(both, sides, strict=True)
        ]
        mesh = document.add("meshes", {"primitives": primitives})
        document.add(
            "nodes", {"name": f"Tile {mesh}", "mesh": mesh, "translation": origin.tolist()}
        )


def _tile(tile: Posed, copies: Copies) -> tuple[np.ndarray, Values, Values, list[np.ndarray]]:
    """Its origin, its bounds, its attributes, and the normals of its two sides."""
    axes, roots = gltf.y_up(tile.axes()), gltf.y_up(tile.positions)
    origin, positions = roots.mean(axis=0), copies.offsets(tile, axes)
    positions += (roots - origin)[:, None]
    columns = {
        "POSITION": positions.reshape(-1, 3),
        "COLOR_0": gltf.shorts(colors(copies.plant, tile.terms)),
    }
    columns |= _wind_channels(tile, roots, copies.plant.extras[ROW])
    both = copies.lifted(copies.turned_normals(tile, axes), gltf.y_up(tile.grounds))
    return origin, gltf.bounds(positions), columns, [each.reshape(-1, 3) for each in both]


def _tiles(blades: Posed, most: int) -> list[np.ndarray]:
    order, counts = tiles.sort(blades.positions, blades.ranks, max(most * 2 // 3, 1))
    groups = np.split(order, np.cumsum(counts)[:-1])
    return [part for rows in groups for part in np.array_split(rows, -(-len(rows) // most))]


def _wind_channels(tile: Posed, roots: np.ndarray, h: np.ndarray) -> Values:
    x, y, z = roots.T
    pairs = [np.column_stack(pair) for pair in ((y, tile.sizes), (x, z), (x, tile.ranks))]
    channels = [np.repeat(pair, len(h), axis=0) for pair in pairs]
    channels[2][:, 0] = np.tile(h, len(tile))
    return {f"TEXCOORD_{n}": rows for n, rows in enumerate(channels, 1)}


def instanced_size(blades: int, vertices: int, triangles: int, copies: int) -> int:
    return blades * 52 + copies * vertices * 48 + triangles * 12 + gltf.text_room(copies)


def instanced(path: Path, name: str, groups: Groups, surface: Surface) -> None:
    """One node for each bent copy. The extension is required, or Godot would show one blade."""
    with gltf.writing(path, name, sum(len(copies.positions) for _, copies in groups)) as document:
        document.uses(_INSTANCING, required=True)
        material = _material(document, surface)
        for blades, copies in groups:
            _add_instances(document, blades, copies, material)


def _add_instances(document: Document, blades: Posed, copies: Copies, material: int) -> None:
    plant, vertices = copies.plant, len(copies.plant.positions)
    counts = np.bincount(blades.bent)
    kinds = np.flatnonzero(counts)
    groups = np.split(np.argsort(blades.bent, kind="stable"), np.cumsum(counts[kinds])[:-1])
    # Viewers that know no instance colours still show the field's mean colour.
    sample = blades.take(np.arange(0, len(blades), len(blades) // 5000 + 1))
    mean, top = (
        colors(plant, sample.terms.mean(axis=0, keepdims=True)),
        [int(plant.extras[H].argmax())],
    )

    def columns(rows: np.ndarray) -> Values:
        group = blades.take(rows)
        return {
            "TRANSLATION": gltf.y_up(group.positions),
            "ROTATION": gltf.quaternions(group.rotations),
            "SCALE": np.repeat(group.sizes, 3).reshape(-1, 3),
            "_COLOR_0": colors(plant, group.terms, top)[:, 0, :3]
            / np.maximum(mean[0, top, :3], np.float32(1e-6)),
        }

    faces = np.vstack([plant.triangles, plant.triangles[:, ::-1] + vertices])
    common = {"indices": document.indices(faces), "material": material}
    shared = {
        "COLOR_0": document.colors(np.tile(mean[0], (2, 1))),
        "TEXCOORD_0": document.uvs(np.tile(plant.uvs, (2, 1))),
    }
    positions = np.tile(copies.positions @ Y_UP, (1, 2, 1))
    normals = np.hstack(copies.lifted(copies.normals @ Y_UP, Y_UP[2:]))
    for kind, found in zip(kinds, parallel.mapped(columns, groups), strict=True):
        attributes = shared | {
            "POSITION": document.positions(positions[kind]),
            "NORMAL": document.accessor(normals[kind]),
        }
        mesh = document.add("meshes", {"primitives": [common | {"attributes": attributes}]})
        per_instance = {key: document.accessor(rows, None) for key, rows in found.items()}
        node = {"name": f"Copy {mesh}", "mesh": mesh}
        document.add("nodes", node | {"extensions": {_INSTANCING: {"attributes": per_instance}}})


def stack_size(vertices: int, triangles: int, layers: int) -> int:
    return vertices * (20 + 20 * layers) + triangles * 12 + gltf.text_room(layers)


def stack(path: Path, name: str, shells: Stack, surface: Surface) -> None:
    """Each layer is a primitive, whose material cuts the strands' heights off at its group."""
    ground = shells.ground
    with gltf.writing(path, name, len(shells.heights)) as document:
        shared = {
            "NORMAL": document.accessor(ground.normals @ Y_UP),
            "TEXCOORD_0": document.uvs(ground.uvs),
        }
        indices, primitives = document.indices(ground.triangles), []
        document.texture(images.to_png(shells.strands), repeats=True)
        for layer, cutoff in enumerate(shells.cutoffs.tolist()):
            per_layer = {
                "POSITION": document.positions(shells.positions(layer) @ Y_UP),
                "COLOR_0": document.colors(shells.colors(layer)),
            }
            material = _material(document, surface, cutoff=cutoff)
            primitives.append(
                {"attributes": shared | per_layer, "indices": indices, "material": material}
            )
        document.add("nodes", {"mesh": document.add("meshes", {"primitives": primitives})})


def _material(
    document: Document,
    surface: Surface,
    color: tuple[float, ...] = (1, 1, 1),
    two_sided: bool = False,
    cutoff: float = 0.5,
) -> int:
    # glTF's highlight has a Fresnel term, which whitens smooth grass against the light.
    shading: Values = {
        "baseColorFactor": [*color, 1],
        "metallicFactor": 0,
        "roughnessFactor": (1 + surface.roughness) / 2,
    }
    material: Values = {"name": "Grass", "pbrMetallicRoughness": shading, "doubleSided": two_sided}
    if surface.png:
        document.texture(surface.png, repeats=False)
    if "textures" in document.lists:
        shading["baseColorTexture"] = {"index": 0}
        material |= {"alphaMode": "MASK", "alphaCutoff": cutoff}
    if surface.is_unlit:
        document.uses(_UNLIT)
        material["extensions"] = {_UNLIT: {}}
    return document.add("materials", material)
