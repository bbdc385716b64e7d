"""Compiles the shaders in shaders/viewport around the shared core."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import gpu
from gpu.types import GPUShader

from ...core.errors import GrassError
from ...core.settings.table import DISRUPTION, FIELD_MAPS
from ...core.shading import glsl
from . import uploads

LIST_WIDTH = 1024
"""Texels across the list of the chunks in view."""
TONE_SIZE = 33
SHADOW_SIZE = 2048
MOST_LAMPS = 4

AMBIENT = ("ambient", "ambient_x", "ambient_y", "ambient_z", "ambient_zz")
FRAME = glsl.Block(
    "frame",
    dict.fromkeys(("clip_x", "clip_y", "clip_z", "clip_w", "near_map", "far_map"), 4)
    | {"eye": 3, "focal": 1, "backward": 3, "perspective": 1, "sun_direction": 3, "exposure": 1}
    | {"sun_color": 3, "seconds": 1, "sun_x": 3, "sun_y": 3}
    | dict.fromkeys(AMBIENT, 3),
)
LAMPS = glsl.Block("lamps", {"lamp_row": 12 * MOST_LAMPS})
ATLAS = glsl.Block("atlas", {"atlas_box": 4 * len(DISRUPTION)})
SHADOW_MAPS = "u_near_map", "u_far_map"
GlslType = Literal["INT", "FLOAT", "VEC2", "VEC3", "VEC4", "MAT4"]
SamplerType = Literal["FLOAT_2D", "FLOAT_3D"]
Features = tuple[tuple[str, int], ...]
"""Each is a GRASS_ macro and its value. A program is compiled for each set that is used."""
PLAIN = dict.fromkeys(
    (
        "TEXTURED",
        "UNLIT",
        "PACKED",
        "PAINTED",
        "PUSHED",
        "OPEN",
        "GROUND_COLORED",
        "MASKED",
        "CASTING",
        "SHADOWS",
        "LAMPS",
    ),
    0,
)
_MAPS = (
    "roots",
    "trails",
    "terrain",
    "atlas",
    *(role for role in FIELD_MAPS if role not in DISRUPTION),
)


class CompileError(GrassError):
    """The graphics driver refused a program."""


@dataclass(frozen=True)
class Signature:
    """Names with their GLSL types.

    Those of uniforms start with `u_`, as no variable's does: before Blender 5.1 they are macros on
    Metal and Vulkan.
    """

    inputs: dict[str, GlslType]
    varyings: dict[str, GlslType]
    constants: dict[str, GlslType] = field(default_factory=dict)
    samplers: tuple[str, ...] = ()
    maps: tuple[str, ...] = ()
    """Those that it may read, if it uses the core."""
    writes_depth: bool = False


PLANT_MAPS = tuple(role for role in _MAPS if role not in ("thatch", "cover"))
GROUND_MAPS = tuple(role for role in _MAPS if role not in ("roots", "clumps"))
_SURFACE: dict[str, GlslType] = {"position": "VEC3", "normal": "VEC3"}
_SHADED: dict[str, GlslType] = {"v_offset": "VEC3", "v_normal": "VEC3"}
SIGNATURES = {
    "plant": Signature(
        {"position_copy": "VEC4", "normal_h": "VEC4", "uv_curl": "VEC3"},
        {
            "v_offset_h": "VEC4",
            "v_normal_color_h": "VEC4",
            "v_ground_burn": "VEC4",
            "v_tint_ramp": "VEC4",
            "v_soil": "VEC3",
            "v_uv": "VEC2",
        },
        {"u_first_chunk": "INT"},
        ("u_chunks",),
        PLANT_MAPS,
    ),
    "ground_tint": Signature(
        _SURFACE | {"uvs": "VEC4"}, _SHADED | {"v_uvs": "VEC4"}, maps=GROUND_MAPS
    ),
    "shell": Signature(
        _SURFACE | {"uvs": "VEC4", "extrusion_normal": "VEC3"},
        _SHADED | {"v_uvs": "VEC4", "v_lift": "VEC3", "v_layer": "FLOAT"},
        {"u_layers": "FLOAT"},
        maps=GROUND_MAPS,
    ),
    "scene_mesh": Signature(_SURFACE, _SHADED, {"u_placement": "MAT4", "u_albedo": "VEC3"}),
    "sky": Signature({"corner": "VEC4", "light": "VEC3"}, {"v_light": "VEC3"}),
    "resolve": Signature(
        {"corner": "VEC2"},
        {"v_at": "VEC2", "v_pass": "FLOAT"},
        samplers=("u_colors", "u_depths"),
        writes_depth=True,
    ),
    "atlas": Signature({"corner": "VEC2"}, {"v_at": "VEC2"}, {"u_box": "VEC4"}, ("u_map",)),
}


def maps_of(maps: tuple[str, ...], features: Mapping[str, int]) -> list[str]:
    """Those that a program with these features reads. A stage may have as few as 16 samplers."""
    needs = {
        "trails": "PUSHED",
        "terrain": "OPEN",
        "soil": "GROUND_COLORED",
        "cover": "MASKED",
        "density": "MASKED",
        "atlas": "PAINTED",
    }
    unread = {role for role, feature in needs.items() if not features.get(feature)}
    if features.get("OPEN"):
        unread.add("cover")
    elif maps == PLANT_MAPS:
        unread |= {"soil", "density"}
    if maps == PLANT_MAPS and not features.get("TEXTURED"):
        unread.add("texture")
    return [role for role in maps if role not in unread]


def samplers_of(signature: Signature, features: Mapping[str, int]) -> dict[str, SamplerType]:
    """All that a program declares, with their types."""
    maps = (f"grass_{role}" for role in maps_of(signature.maps, features))
    flat: dict[str, SamplerType] = dict.fromkeys(
        (*SHADOW_MAPS, *maps, *signature.samplers), "FLOAT_2D"
    )
    return {"grass_tone": "FLOAT_3D", **flat}


def compiled(
    name: str, signature: Signature, vertex: str, fragment: str, features: Features = ()
) -> GPUShader:
    """A shader from the text of its two `main` functions."""
    info = gpu.types.GPUShaderCreateInfo()
    roles = maps_of(signature.maps, dict(features))
    blocks = [FRAME, LAMPS, *([glsl.look_block()] if signature.maps else [])]
    if "atlas" in roles:
        blocks.append(ATLAS)
    info.typedef_source("".join(block.struct for block in blocks))
    for slot, block in enumerate(blocks):
        info.uniform_buf(slot, block.type_name, block.name)
    for slot, (sampler, shape) in enumerate(samplers_of(signature, dict(features)).items()):
        info.sampler(slot, shape, sampler)
    for constant, kind in signature.constants.items():
        info.push_constant(kind, constant)
    for slot, (attribute, kind) in enumerate(signature.inputs.items()):
        info.vertex_in(slot, kind, attribute)
    varyings = gpu.types.GPUStageInterfaceInfo(f"grass_{name}_stage")
    for varying, kind in signature.varyings.items():
        varyings.smooth(kind, varying)
    info.vertex_out(varyings)
    info.fragment_out(0, "VEC4", "color")
    if signature.writes_depth and hasattr(info, "depth_write"):
        info.depth_write("ANY")
    sizes = {
        "LIST_WIDTH": LIST_WIDTH,
        "TONE_SIZE": float(TONE_SIZE),
        "SHADOW_SIZE": float(SHADOW_SIZE),
    }
    macros = {f"GRASS_{key}": value for key, value in (sizes | PLAIN | dict(features)).items()}
    shared = glsl.defines(glsl.CONSTANTS | macros) + "".join(block.accessors for block in blocks)
    shared += glsl.defines({f"grass_{role}": "u_near_map" for role in _MAPS if role not in roles})
    shared += glsl.source(*(glsl.CORE if signature.maps else ()), "viewport/frame")
    shading = glsl.source("texel", "viewport/lit") if signature.maps else ""
    info.vertex_source(shared + vertex)
    info.fragment_source(shared + shading + fragment)
    return gpu.shader.create_from_info(info)


def program(name: str, features: Features) -> GPUShader:
    """Raises a CompileError each time, but troubles the compiler and the console only once."""
    shader = _attempt(name, features)
    if shader is None:
        raise CompileError(
            f"The {name} shader does not compile on {gpu.platform.renderer_get()} with "
            f"{gpu.platform.backend_type_get().title()}. The system console says why. "
            "Update Blender or the graphics driver."
        )
    return shader


@uploads.cached
def _attempt(name: str, features: Features) -> GPUShader | None:
    uploads.COUNTS["programs"] += 1
    vertex, fragment = (glsl.source(f"viewport/{name}.{stage}") for stage in ("vert", "frag"))
    try:
        return compiled(name, SIGNATURES[name], vertex, fragment, features)
    except Exception as error:
        if type(error) is not Exception:  # Blender raises the bare class for a compiler's error.
            raise
        return None
