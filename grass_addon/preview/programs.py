"""Compiles the shaders in shaders/viewport around the shared core."""

from dataclasses import dataclass, field
from typing import Any

import gpu

from ..core import glsl
from . import uploads

LIST_WIDTH = 1024
"""Texels across the list of the chunks in view."""
TONE_SIZE = 33

FRAME = glsl.Block(
    "frame",
    dict.fromkeys(("clip_x", "clip_y", "clip_z", "clip_w"), 4)
    | {"eye": 3, "focal": 1, "backward": 3, "perspective": 1, "sun_direction": 3, "exposure": 1}
    | dict.fromkeys(("sun_color", "ambient", "ambient_x", "ambient_y", "ambient_z"), 3),
)
MAPS = ("roots", "noise", "flow", "clumps", "thatch")


@dataclass(frozen=True)
class Signature:
    """Names with their GLSL types."""

    inputs: dict[str, str]
    varyings: dict[str, str]
    constants: dict[str, str] = field(default_factory=dict)
    samplers: tuple[str, ...] = ()
    uses_core: bool = False


_SURFACE = {"position": "VEC3", "normal": "VEC3"}
SIGNATURES = {
    "plant": Signature(
        {"position_copy": "VEC4", "normal_h": "VEC4", "uv_curl": "VEC3"},
        {"v_offset": "VEC3", "v_normal": "VEC3", "v_ground_h": "VEC4", "v_albedo_h": "VEC4"},
        {"seconds": "FLOAT", "first_chunk": "INT"},
        ("chunks",),
        uses_core=True,
    ),
    "turf": Signature(_SURFACE, {"v_offset": "VEC3", "v_normal": "VEC3"}, uses_core=True),
    "prop": Signature(_SURFACE, {"v_normal": "VEC3"}, {"placement": "MAT4", "albedo": "VEC3"}),
    "sky": Signature({"corner": "VEC2", "ray": "VEC3"}, {"v_offset": "VEC3"}),
}


def compiled(name: str, signature: Signature, vertex: str, fragment: str) -> Any:
    """A shader from the text of its two `main` functions."""
    info: Any = gpu.types.GPUShaderCreateInfo()
    blocks = [FRAME, glsl.look_block()] if signature.uses_core else [FRAME]
    info.typedef_source("".join(block.struct for block in blocks))
    for slot, block in enumerate(blocks):
        info.uniform_buf(slot, block.name.title(), block.name)
    maps = [f"grass_{role}" for role in MAPS] if signature.uses_core else []
    info.sampler(0, "FLOAT_3D", "grass_tone")
    for slot, sampler in enumerate([*maps, *signature.samplers], 1):
        info.sampler(slot, "FLOAT_2D", sampler)
    for constant, kind in signature.constants.items():
        info.push_constant(kind, constant)
    for slot, (attribute, kind) in enumerate(signature.inputs.items()):
        info.vertex_in(slot, kind, attribute)
    varyings: Any = gpu.types.GPUStageInterfaceInfo(f"grass_{name}_stage")
    for varying, kind in signature.varyings.items():
        varyings.smooth(kind, varying)
    info.vertex_out(varyings)
    info.fragment_out(0, "VEC4", "color")
    own = {"GRASS_LIST_WIDTH": LIST_WIDTH, "GRASS_TONE_SIZE": float(TONE_SIZE)}
    shared = glsl.defines(glsl.CONSTANTS | own) + "".join(block.accessors for block in blocks)
    shared += glsl.source(*(glsl.CORE if signature.uses_core else ()), "viewport/frame")
    info.vertex_source(shared + vertex)
    info.fragment_source(shared + fragment)
    return gpu.shader.create_from_info(info)


@uploads.kept
def program(name: str) -> Any:
    vertex, fragment = (glsl.source(f"viewport/{name}.{stage}") for stage in ("vert", "frag"))
    return compiled(name, SIGNATURES[name], vertex, fragment)
