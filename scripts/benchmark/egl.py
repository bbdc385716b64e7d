"""Carries out traced calls to Blender's `gpu` module on plain OpenGL. Names are Blender's."""

from collections import defaultdict
from typing import Any

import moderngl
import numpy as np

from grass_addon.core.lru import LruCache

_SRGB8_ALPHA8 = 0x8C43
_TYPES = {"FLOAT_2D": "sampler2D", "FLOAT_3D": "sampler3D"}
_images = LruCache(64)

gl: Any = moderngl.create_context(standalone=True, backend="egl", require=430)
gl.gc_mode = "auto"
gl.depth_func = "<="
gl.blend_func = gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA
gl.enable_direct(0x8DB9)  # GL_FRAMEBUFFER_SRGB, as Blender has it for sRGB targets.


class Description:
    """Stands for the objects that only collect what they are told, by the method's name."""

    def __init__(self, *_: Any, **__: Any) -> None:
        self.told: dict[str, list[Any]] = defaultdict(list)

    def __getattr__(self, name: str) -> Any:
        return lambda *given, **named: self.told[name].append([*given, *named.values()])


class Shader:
    def __init__(self, info: Description) -> None:
        told = info.told
        head = f"#version 430\n{told['typedef_source'][0][0]}"
        for slot, kind, name in told["uniform_buf"]:
            head += f"layout(std140, binding={slot}) uniform {name}_block {{ {kind} {name}; }};\n"
        for slot, kind, name in told["sampler"]:
            head += f"layout(binding={slot}) uniform {_TYPES[kind]} {name};\n"
        head += _declared("uniform", told["push_constant"])
        varyings = told["vertex_out"][0][0].told["smooth"]
        vertex = _declared("in", told["vertex_in"]) + _declared("out", varyings)
        fragment = _declared("in", varyings) + _declared("out", told["fragment_out"])
        self.program = gl.program(
            head + vertex + told["vertex_source"][0][0],
            head + fragment + told["fragment_source"][0][0],
        )
        self._slots = {name: slot for slot, _, name in told["uniform_buf"] + told["sampler"]}

    def bind(self) -> None:
        """A draw call names its program."""

    def uniform_block(self, name: str, buffer: Any) -> None:
        buffer.bind_to_uniform_block(self._slots[name])

    def uniform_sampler(self, name: str, texture: "Texture") -> None:
        texture.native.use(self._slots[name])

    def uniform_int(self, name: str, value: int) -> None:
        self.program[name] = value

    def uniform_float(self, name: str, value: Any) -> None:
        if name in self.program:
            self.program[name].write(np.array(value, np.float32).T.tobytes())


def _declared(qualifier: str, rows: list[Any]) -> str:
    return "".join(f"{qualifier} {kind.lower()} {name};\n" for *_, kind, name in rows)


class Texture:
    def __init__(self, size: Any, format: str, data: Any = None) -> None:
        if format.startswith("DEPTH"):
            self.native = gl.depth_texture(size)
            self.native.compare_func = ""
        elif format.startswith(("SRGB", "RGBA8")):
            srgb = _SRGB8_ALPHA8 if format.startswith("SRGB") else None
            self.native = gl.texture(size, 4, data, internal_format=srgb)
        else:
            kind = "f2" if format.endswith("16F") else "f4"
            make = gl.texture if len(size) == 2 else gl.texture3d
            data = None if data is None else data.astype(kind)
            self.native = make(size, 4 if format.startswith("RGBA") else 1, data, dtype=kind)
        for axis in "xyz"[: len(size)]:
            setattr(self.native, f"repeat_{axis}", False)

    def filter_mode(self, smooth: bool) -> None:
        self.native.filter = (gl.LINEAR if smooth else gl.NEAREST,) * 2


class Target:
    def __init__(self, color_slots: Texture, depth_slot: Texture | None = None) -> None:
        self.native = gl.framebuffer(color_slots.native, depth_slot and depth_slot.native)

    def enter(self) -> None:
        self._outer = gl.fbo
        self.native.use()

    def leave(self) -> None:
        if self._outer:
            self._outer.use()

    def clear(self, color: list[float], depth: float = 1.0) -> None:
        self.native.depth_mask = True
        self.native.clear(color=color, depth=depth)


class Batch:
    def __init__(self, type: str, buf: Description, elem: Any) -> None:
        self._columns = {
            name: (gl.buffer(a), f"{a.shape[1]}f") for name, a in buf.told["attr_fill"]
        }
        self._indices = elem
        self._arrays: dict[Shader, Any] = {}

    def draw_instanced(self, shader: Shader, instance_count: int = 1) -> None:
        if shader not in self._arrays:
            used = [
                (*self._columns[name], name) for name in self._columns if name in shader.program
            ]
            self._arrays[shader] = gl.vertex_array(shader.program, used, self._indices)
        self._arrays[shader].render(instances=instance_count)

    draw = draw_instanced


def _from_image(image: list[Any]) -> Texture:
    pixels, is_color = image
    return _images.get(id(pixels), lambda: _with_mipmaps(pixels, is_color))


def _with_mipmaps(pixels: np.ndarray, is_color: bool) -> Texture:
    texture = Texture(pixels.shape[1::-1], "SRGB8_A8" if is_color else "RGBA8", pixels)
    texture.native.build_mipmaps()
    texture.native.repeat_x = texture.native.repeat_y = True
    texture.native.anisotropy = 2
    return texture


def _switch(flag: int) -> Any:
    return lambda mode: gl.disable(flag) if mode == "NONE" else gl.enable(flag)


def _depth_mask(is_on: bool) -> None:
    gl.fbo.depth_mask = is_on
    gl.fbo.use()


FUNCTIONS: dict[str, Any] = {
    "Buffer": lambda _kind, _length, data: data,
    "GPUBatch": Batch,
    "GPUFrameBuffer": Target,
    "GPUIndexBuf": lambda type, seq: gl.buffer(seq),
    "GPUOffScreen": lambda *size, format: Target(Texture(size, format), Texture(size, "DEPTH")),
    "GPUShaderCreateInfo": Description,
    "GPUStageInterfaceInfo": Description,
    "GPUTexture": Texture,
    "GPUUniformBuf": gl.buffer,
    "GPUVertBuf": Description,
    "GPUVertFormat": Description,
    "blend_set": _switch(gl.BLEND),
    "create_from_info": Shader,
    "depth_mask_set": _depth_mask,
    "depth_test_set": _switch(gl.DEPTH_TEST),
    "from_image": _from_image,
}
