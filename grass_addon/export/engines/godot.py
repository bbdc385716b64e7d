"""The files of a folder that works anywhere in a Godot project."""

import json
import re
import struct
from collections.abc import Iterable
from string import Template

import numpy as np

from ...core import files
from ...core.constants import MOST_PUSHERS
from ...core.images.color import to_srgb
from ...core.settings.table import SETTINGS
from ...core.shading import glsl
from . import field_data
from .field_data import TYPES, FieldData
from .staging import Staging

_INCLUDES = ("godot/color", *glsl.CORE, "texel", "engine", "godot/entry")


def contents(fields: list[FieldData], staging: Staging | None) -> dict[str, bytes | str]:
    found: dict[str, bytes | str] = {_include(name): glsl.source(name) for name in _INCLUDES}
    found |= {
        name: field_data.template(name)
        for name in ("grass_field.gd", "grass_pack.gd", "grass_tiles.gd", "grass_blocks.gd")
    }
    found |= {"grass_uniforms.gdshaderinc": _uniforms(), "GRASS_LICENSE.txt": field_data.licence()}
    resources = ['[ext_resource type="Script" path="grass_field.gd" id="script"]']
    names: list[str] = []
    nodes = []
    materials = []
    for slug, field in zip(files.slugs([field.name for field in fields]), fields, strict=True):
        by_role: dict[str, tuple[str, str, bytes | str]] = {
            "data": ("Resource", f"{slug}.res", _resource(field.pack)),
            "shader": (
                "Shader",
                f"{slug}.gdshader",
                _shader(field, "shell" if not field.style.has_roots else "plant"),
            ),
            "ground_tint": (
                "Shader",
                f"{slug}.ground_tint.gdshader",
                _shader(field, "ground_tint"),
            ),
        }
        for role, (kind, file, content) in by_role.items():
            found[file] = content
            resources.append(f'[ext_resource type="{kind}" path="{file}" id="{slug}_{role}"]')
        materials.append(_material(slug, field))
        names.append(_node_name(field.name, slug, names))
        nodes.append(
            f'[node name={names[-1]} type="Node3D" parent="."]\n'
            f"transform = {_transform((np.eye(3) * field.scale).tolist(), [0, 0, 0])}\n"
            f'script = ExtResource("script")\ndata = ExtResource("{slug}_data")\n'
            f'material = SubResource("{slug}")\n'
            f'ground_tint_shader = ExtResource("{slug}_ground_tint")'
        )
    root = '[node name="Fields" type="Node3D"]'
    found["grass.tscn"] = (
        "\n\n".join(["[gd_scene format=3]", *resources, *materials, root, *nodes]) + "\n"
    )
    if staging:
        found |= {
            "project.godot": field_data.template("project.godot"),
            "main.tscn": _main(staging, names),
        }
    return found


def _include(name: str) -> str:
    return f"grass_{name.replace('/', '_')}.gdshaderinc"


def _node_name(name: str, slug: str, earlier: list[str]) -> str:
    """Quoted, and without what Godot refuses in a node's name."""
    allowed = "".join(c if c.isprintable() else "_" for c in re.sub(r'[.:@/"%\\]', "_", name))
    return f'"{allowed} {slug}"' if f'"{allowed}"' in earlier else f'"{allowed}"'


def _is_color(name: str) -> bool:
    return field_data.sizes()[name] == 3 and name != "texture_mean"


def _uniforms() -> str:
    lines = ["// SPDX-License-Identifier: MIT", field_data.constants(), "group_uniforms settings;"]
    for name, size in field_data.sizes().items():
        row, hint = SETTINGS.get(name), ""
        if _is_color(name):
            hint = " : source_color"
        elif row and row.kind in ("float", "angle", "bool"):
            hint = (
                f" : hint_range({float(row.stored(row.low))}, {float(row.stored(row.high))}, 0.001)"
            )
        value = f"grass_from_inspector(set_{name})" if _is_color(name) else f"set_{name}"
        lines += [f"uniform {TYPES[size]} set_{name}{hint};", f"#define grass_{name} {value}"]
    lines.append("group_uniforms set_by_script;")
    lines += [
        f"uniform {TYPES[size]} grass_{name};" for name, size in field_data.SET_BY_SCRIPT.items()
    ]
    lines += [f"uniform mat4 grass_{name};" for name in ("placement", "unplacement")]
    lines.append(f"uniform vec4 grass_pushers[{MOST_PUSHERS}];")
    samplers = {
        "filter_linear_mipmap, repeat_enable": field_data.REPEATING,
        "filter_linear, repeat_disable": field_data.SPANNING,
        "filter_nearest": ("roots", "tiles", "terrain"),
    }
    lines += [
        f"uniform highp sampler2D grass_{name} : {hints};"
        for hints, names in samplers.items()
        for name in names
    ]
    return "\n".join(lines) + "\n"


def _shader(field: FieldData, part: str) -> str:
    modes = "skip_vertex_transform, cull_disabled" + ", unshaded" * (field.style.is_unlit)
    includes = "".join(f'#include "{_include(name)}"\n' for name in ("uniforms", *_INCLUDES))
    head = f"// SPDX-License-Identifier: MIT\nshader_type spatial;\nrender_mode {modes};\n"
    return head + field.defines(part) + includes


def _listed(numbers: Iterable[float]) -> str:
    return ", ".join(repr(float(number)) for number in numbers)


def _color(linear: Iterable[float]) -> str:
    return f"Color({_listed(to_srgb(list(linear)))}, 1)"


def _material(slug: str, field: FieldData) -> str:
    lines = [
        f'[sub_resource type="ShaderMaterial" id="{slug}"]',
        f'shader = ExtResource("{slug}_shader")',
    ]
    for name, value in field.settings.items():
        vector = _color(value) if _is_color(name) else f"Vector{len(value)}({_listed(value)})"
        lines.append(
            f"shader_parameter/set_{name} = {vector if len(value) > 1 else _listed(value)}"
        )
    return "\n".join(lines)


def _transform(axes: list[list[float]], origin: list[float]) -> str:
    return f"Transform3D({_listed([*np.transpose(axes).ravel(), *origin])})"


def _main(staging: Staging, names: list[str]) -> str:
    energy = max(*staging.sun_color, 1e-6)
    return Template(field_data.template("main.tscn")).substitute(
        grounds="".join(
            f'[node name={name} parent="Fields"]\nshows_ground = true\n\n' for name in names
        ),
        sun=_transform(staging.sun_axes, [0, 0, 0]),
        sun_color=_color(channel / energy for channel in staging.sun_color),
        sun_energy=energy,
        shadows=json.dumps(staging.shadows),
        ambient=_color(staging.ambient),
        camera=_transform(staging.camera_axes, staging.eye),
        fov=staging.fov,
        near=0.05 * staging.metre,
        far=4000 * staging.metre,
        shadow_distance=100 * staging.metre,
    )


def _resource(data: bytes) -> bytes:
    """A binary Resource of the bytes. A plain file would be left out of the exported game."""

    def text(value: str) -> bytes:
        return struct.pack("<I", len(value) + 1) + value.encode() + b"\0"

    # Endianness, 64-bit reals, Godot 4.0 and format 5; then no import data, flags or id.
    head = (
        b"RSRC"
        + struct.pack("<5I", 0, 0, 4, 0, 5)
        + text("Resource")
        + struct.pack("<QIq44x", 0, 3, -1)
    )
    head += (
        struct.pack("<I", 1)
        + text("metadata/pack")
        + struct.pack("<II", 0, 1)
        + text("local://pack")
    )
    body = text("Resource") + struct.pack("<4I", 1, 0, 31, len(data))  # One property, of bytes.
    return b"".join(
        [head, struct.pack("<Q", len(head) + 8), body, data, bytes(-len(data) % 4), b"RSRC"]
    )
