"""The files of a three.js module, and of a page that shows the fields."""

import base64
import html
import json
from dataclasses import asdict
from string import Template

from ...core import files
from ...core.constants import MOST_PUSHERS
from ...core.errors import GrassError
from ...core.shading import glsl
from . import field_data, pack
from .field_data import TYPES, FieldData
from .staging import Staging

THREE = "0.188.0"
_LARGEST_PAGE = 350_000_000
"""Bytes of packs. As base64 they must fit a browser's longest string."""
_PACK = '<script type="text/plain" class="pack">{}</script>'
_VARYINGS = "".join(
    f"varying {kind} v_{name};\n"
    for kind, name in [
        ("vec3", "soil"),
        *(
            ("vec4", name)
            for name in ("place_h", "normal_color_h", "ground_burn", "tint_ramp", "uvs")
        ),
    ]
)


def contents(fields: list[FieldData], staging: Staging) -> dict[str, bytes | str]:
    if (size := sum(len(field.pack) for field in fields)) > _LARGEST_PAGE:
        raise GrassError(
            f"{size / 1e6:,.0f} MB of blades are too many for a page. Lower the density."
        )
    shaders = (
        f"// SPDX-License-Identifier: MIT\nexport default {json.dumps(_shaders(), indent=1)};\n"
    )
    module = "\n".join(map(field_data.template, ("grass.js", "grass_tiles.js")))
    slugs = files.slugs([field.name for field in fields])
    found: dict[str, bytes | str] = {
        f"{slug}.grass": field.pack for slug, field in zip(slugs, fields, strict=True)
    }
    # A page opened from a disk may not load its neighbours, so it holds them all.
    imports = {
        "three": f"https://cdn.jsdelivr.net/npm/three@{THREE}/build/three.module.js",
        "three/addons/": f"https://cdn.jsdelivr.net/npm/three@{THREE}/examples/jsm/",
        "grass-shaders": _as_url(shaders),
        "grass": _as_url(module.replace('"./grass-shaders.js"', '"grass-shaders"')),
    }
    page = Template(field_data.template("index.html")).substitute(
        title=html.escape(", ".join(field.name for field in fields)),
        imports=json.dumps({"imports": imports}),
        staging=json.dumps(asdict(staging)),
        packs="\n".join(_PACK.format(base64.b64encode(each.pack).decode()) for each in fields),
    )
    return found | {
        "grass.js": module,
        "grass-shaders.js": shaders,
        "index.html": page,
        "GRASS_LICENSE.txt": field_data.licence(),
    }


def _as_url(script: str) -> str:
    return "data:text/javascript;base64," + base64.b64encode(script.encode()).decode()


def _shaders() -> dict[str, str | int]:
    uniforms = [
        f"{TYPES[size]} grass_{name}"
        for name, size in (field_data.sizes() | field_data.SET_BY_SCRIPT).items()
    ]
    uniforms += ["mat4 grass_placement", f"vec4 grass_pushers[{MOST_PUSHERS}]"]
    uniforms += [
        f"sampler2D grass_{name}"
        for name in ("roots", "terrain", *field_data.REPEATING, *field_data.SPANNING)
    ]
    declared = (
        field_data.constants() + "".join(f"uniform {each};\n" for each in uniforms) + _VARYINGS
    )
    return {
        "format": pack.FORMAT,
        "core": declared + glsl.source(*glsl.CORE, "engine"),
        "vertex": glsl.source("web/vertex"),
        "fragment": glsl.source("texel", "web/fragment"),
    }
