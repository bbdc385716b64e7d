"""Metal cannot be run on Linux, and Linux compiles what Metal refuses."""

import re

import pytest

from grass_addon.core.shading import glsl
from grass_addon.preview.device import programs

TYPE = r"(?:void|float|int|bool|[ib]?vec[234]|mat[234]|Grass\w+)"
REFUSED = {
    "prototype": (rf"(?m)^{TYPE} \w+\([^)]*\);", "float f(float x);"),
    "struct constructor": (r"\bGrass\w+\(", "x = GrassPose(1.0);"),
    "array constructor": (rf"{TYPE}\s*\[\d*\]\s*\(", "x = vec3[2](a, b);"),
    "matrix of numbers and vectors": (r"\bmat[234]\([^;]*\d\.\d", "mat2(a, 0.0, 1.0);"),
    "out parameter": (r"[(,]\s*(?:in)?out\s", "void f(out vec3 x) {"),
    "global array": (rf"(?m)^(?:const )?{TYPE} \w+\[", "const float a[2];"),
    "depth write": (r"gl_FragDepth", "gl_FragDepth = 0.0;"),
    "reserved name": (
        r"\b(?:vertex|fragment|kernel|half|thread|device|constant|sampler|st)\b",
        "float half = 0.5;",
    ),
}


@pytest.mark.parametrize("what", REFUSED)
def test_the_shaders_avoid_what_metal_refuses(what):
    pattern, example = REFUSED[what]
    assert re.search(pattern, example)
    # The engines' entry points go through their own compilers, and Godot's is named `vertex`.
    for path in (*glsl.SHADERS.glob("*.glsl"), *glsl.SHADERS.glob("viewport/*.glsl")):
        code = re.sub(r"//.*", "", path.read_text(encoding="utf-8"))
        # Metal allows it in a shader that declares it, and this one is compiled only so.
        declared = what == "depth write" and path.name == "resolve.frag.glsl"
        assert declared or not re.search(pattern, code), path


def test_every_shader_is_mit():
    for path in glsl.SHADERS.rglob("*.glsl"):
        assert path.read_text(encoding="utf-8").startswith("// SPDX-License-Identifier: MIT\n")


def test_no_variable_is_named_like_a_uniform():
    """Before Blender 5.1 uniforms are macros on Metal and Vulkan, so they alone start with u_."""
    declaration = rf"\b(?:{TYPE}|uint|uvec[234]|sampler[23]D)\s+u_|\.u_|#define u_"
    assert re.search(declaration, "vec4 f(vec3 x, float u_layers) {")
    for path in glsl.SHADERS.rglob("*.glsl"):
        assert not re.search(declaration, path.read_text(encoding="utf-8")), path
    names = [
        block.name for block in (glsl.look_block(), programs.FRAME, programs.LAMPS, programs.ATLAS)
    ]
    for signature in programs.SIGNATURES.values():
        names += [*signature.constants, *signature.samplers]
        assert not any(name.startswith("u_") for name in signature.inputs | signature.varyings)
    assert all(name.startswith("u_") for name in names), names
