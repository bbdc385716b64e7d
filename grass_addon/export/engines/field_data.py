"""A field as an engine takes it: the uniforms, and the pack with its roots, meshes and maps."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from bpy.types import Image, Object

from ...blender import images, meshes
from ...core.constants import BLOCK_DISTANCE, BLOCK_PIXELS, GUTTER, MOST_STRETCH
from ...core.geometry import lod_meshes, lod_table, roots, tiles
from ...core.geometry.attributes import COPY, CURL, EXTRUSION_NORMAL, H
from ...core.geometry.mesh import Mesh
from ...core.images import filters
from ...core.settings.row import Values
from ...core.settings.styles import Style
from ...core.settings.table import DISRUPTION
from ...core.shading import glsl
from ...core.shading.uniforms import CULLING, VIEWED
from ...field import units
from ...field.maps import is_boxed, world_to_map
from ...field.read import diagnostics, evaluate
from ...field.read.shader_inputs import ShaderInputs
from ...field.sync import heightfield, textures
from . import pack

_TILE = 3072
"""Blades. Godot makes a draw call for each tile, so they are larger than the viewport's."""
_SMALLEST_DISRUPTION = 512
_PER_PLANT = ("full_scale", "leaf_area")
REPEATING = ("noise", "flow", "clumps", "thatch", "texture", "soil")
SPANNING = ("cover", "density", "disruptions", "trails")
SET_BY_SCRIPT = (
    {"eye": 3, "backward": 3, "focal": 1, "perspective": 1, "seconds": 1, "layers": 1}
    | dict.fromkeys(_PER_PLANT, 1)
    | VIEWED
    | {"pusher_count": 1, "trail_box": 4}
)
TYPES = {1: "float", 2: "vec2", 3: "vec3", 4: "vec4"}


@dataclass(frozen=True)
class FieldData:
    name: str
    style: Style
    features: dict[str, int]
    """Each is a GRASS_ macro of its shaders."""
    settings: Values
    """The uniforms that a game may change. Colours are linear."""
    pack: bytes
    bounds: np.ndarray
    """In the scene's units."""
    scale: float
    """The scene's units in a metre. The pack is in metres, so its node is scaled by this."""

    def defines(self, part: str) -> str:
        """For the shader of the "plant", the "ground_tint" or a "shell"."""
        flags = {name.upper(): name == part for name in ("plant", "ground_tint", "shell")}
        flags |= {name: bool(on) for name, on in self.features.items()}
        flags["TEXTURED"] &= part == "plant"
        return glsl.defines({f"GRASS_{name}": int(on) for name, on in flags.items()})


def sizes() -> dict[str, int]:
    """The floats in each of the settings' uniforms."""
    spans = glsl.look_block().spans.items()
    return {
        name: span.stop - span.start
        for name, span in spans
        if name not in (*SET_BY_SCRIPT, *CULLING, "pusher")
    }


def constants() -> str:
    fixed = {
        "GRASS_PACKED": 1,
        "GRASS_PAINTED": 1,
        "GRASS_PUSHED": 1,
        "grass_pusher(index)": "grass_pushers[index]",
    }
    return glsl.defines(glsl.CONSTANTS | fixed)


def gather_field(field: Object) -> FieldData:
    with evaluate.evaluating(field) as (evaluated, _):
        diagnostics.check_grown(field, evaluated)
        inputs, ground = ShaderInputs(evaluated), meshes.read_ground(evaluated.ground.mesh)
        values, to_map = inputs.values, world_to_map(evaluated)
        scale = 1 / units.metres_per_unit(evaluated)
        levels = list(
            map(
                lod_meshes.lod_levels,
                lod_meshes.split_plants(meshes.read_plant(evaluated.blade.mesh)),
            )
        )
        by_plant = meshes.read_roots(evaluated.roots.mesh).by_plant(
            inputs.cumulative_weights(len(levels))
        )
    uniforms = inputs.uniforms(levels[0], inputs.lod_table(levels[0]))
    settings = {
        name: np.ravel(uniforms[name])[:size].astype(float).tolist()
        for name, size in sizes().items()
    }
    content = {
        "name": field.name,
        "style": inputs.style.name,
        "scale": scale,
        "features": inputs.features,
        "chunk": tiles.CHUNK,
        "steep_detail": glsl.CONSTANTS["GRASS_STEEP_DETAIL"],
        "least_kept": lod_table.LEAST_KEPT,
        "most_pushers": glsl.CONSTANTS["GRASS_MOST_PUSHERS"],
        "settings": settings,
        "uniforms": {name: uniforms[name] for name in _PER_PLANT},
        "view": {
            name: values[name]
            for name in ("perspective_min", "perspective_max", "shell_count", "cast_shadows")
        },
        "to_map": to_map.tolist(),
        "gutter": GUTTER,
        "is_boxed": is_boxed(values),
        "plants": [
            _plant(inputs, *each)
            for each in zip(levels, by_plant, strict=True)
            if len(each[1].ranks)
        ],
        "ground": _mesh(
            ground,
            ground.uvs,
            ground.extras[EXTRUSION_NORMAL] if not inputs.style.has_roots else ground.normals,
            0,
        ),
        "maps": _maps(inputs),
    }
    if inputs.heightfield:
        found = heightfield.read_heightfield(inputs.heightfield)
        content["terrain"] = {
            "texels": found.image,
            "pyramid": found.pyramid,
            "block_distance": BLOCK_DISTANCE,
            "block_pixels": BLOCK_PIXELS,
            "most_stretch": MOST_STRETCH,
        }
    bounds = np.array([ground.positions.min(axis=0), ground.positions.max(axis=0)]) * scale
    return FieldData(
        field.name, inputs.style, inputs.features, settings, pack.packed(content), bounds, scale
    )


def disruptions(maps: dict[str, Image]) -> np.ndarray:
    """Flatten, cut, burn and growth as the four channels of one picture."""
    side = max(_SMALLEST_DISRUPTION, *(max(images.size_of(maps[role])) for role in DISRUPTION))
    return np.dstack(
        [
            filters.smoothly_resized(images.pixels_of(maps[role])[..., 0], side)
            for role in DISRUPTION
        ]
    )


def _plant(inputs: ShaderInputs, levels: list[Mesh], plant_roots: roots.Roots) -> Values:
    records, size = roots.records(plant_roots), max(_TILE, len(plant_roots.ranks) // 4096)
    found, texels = tiles.repeat_tile(records) if inputs.is_open else tiles.tiled(records, size)
    table = inputs.lod_table(levels)
    rows = np.column_stack([found.origins, found.first_chunks, found.extents, found.counts])
    chunks = map(lod_meshes.chunk_mesh, levels)
    return {
        "roots": texels,
        "tiles": rows,
        "table": {"scales": table.scales, "levels": table.levels, "kept": table.kept},
        "spare": table.spare,
        "reach": table.reach,
        "width": table.width,
        "uniforms": {name: getattr(table, name) for name in _PER_PLANT},
        "levels": [
            _mesh(
                mesh,
                np.column_stack([mesh.uvs, mesh.extras[H], mesh.extras[CURL]]),
                mesh.normals,
                mesh.extras[COPY],
            )
            for mesh in chunks
        ],
    }


def _mesh(mesh: Mesh, uvs: np.ndarray, vectors: np.ndarray, numbers: np.ndarray | int) -> Values:
    extra = np.column_stack([vectors, np.broadcast_to(numbers, len(vectors))])
    return {
        "position": mesh.positions,
        "normal": mesh.normals,
        "uv": uvs[:, :2],
        "uv2": uvs[:, 2:],
        "extra": extra.astype(np.float32),
        "triangles": mesh.triangles[:, ::-1],  # Clockwise, as Godot has them.
    }


def _maps(inputs: ShaderInputs) -> Values:
    """RGBA bytes, with the bottom row first."""
    maps = {
        role: images.pixels_of(image)
        for role, image in inputs.maps.items()
        if role not in DISRUPTION
    }
    maps |= {"disruptions": disruptions(inputs.maps), "trails": np.zeros((1, 1, 4))}
    maps = dict.fromkeys(("texture", "cover"), np.ones((1, 1, 4))) | maps
    # The engine's own ground shows it too.
    if (image := inputs.values["ground_image"]) and all(image.original.size):
        maps["soil"] = textures.encoded_pixels(image.original, "channels")
    return {role: np.rint(pixels * 255).astype(np.uint8) for role, pixels in maps.items()}


def template(name: str) -> str:
    return (Path(__file__).with_name("templates") / name).read_text(encoding="utf-8")


def licence() -> str:
    return (glsl.SHADERS / "LICENSE").read_text(encoding="utf-8")
