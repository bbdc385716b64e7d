"""Assembles shader text from the files in shaders/ and the settings table."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from .. import constants
from ..geometry import lod_table, tiles
from ..images import noise
from ..settings.table import FIELD_MAPS, SETTINGS
from . import uniforms

SHADERS = Path(__file__).parents[2] / "shaders"
CORE = (
    "root",
    "maps",
    "open_world",
    "wind",
    "disruption",
    "pose",
    "thinning",
    "shape",
    "surface",
    "shells",
    "drawing",
    "light",
)
"""The files that every target shares, in the order in which they depend on each other."""
CONSTANTS = {
    "GRASS_CHUNK": tiles.CHUNK,
    "GRASS_TEXTURE_WIDTH": tiles.TEXTURE_WIDTH,
    "GRASS_FEATURES": float(noise.FEATURES),
    "GRASS_CLUMPS": float(noise.CLUMPS),
    "GRASS_STRANDS": float(noise.STRANDS),
    "GRASS_FADE": lod_table.FADE,
    "GRASS_LEAST_KEPT": lod_table.LEAST_KEPT,
} | {f"GRASS_{name}": value for name, value in vars(constants).items() if name.isupper()}


def source(*names: str) -> str:
    return "\n".join((SHADERS / f"{name}.glsl").read_text(encoding="utf-8") for name in names)


def defines(values: Mapping[str, object]) -> str:
    return "".join(f"#define {name} {_literal(value)}\n" for name, value in values.items())


def _literal(value: object) -> str:
    return f"vec{len(value)}{value}" if isinstance(value, tuple) else str(value)


def spans(sizes: Mapping[str, int], width: int) -> dict[str, slice]:
    """Lays members end to end, but never across the border of a vector of that width."""
    found, end = {}, 0
    for member, size in sizes.items():
        start = end if end % width + size <= width else end + -end % width
        end = start + size
        found[member] = slice(start, end)
    return found


class Block:
    """Named uniforms packed into an array of vec4, the only layout that all back ends agree on."""

    def __init__(self, name: str, sizes: Mapping[str, int]) -> None:
        self.name = f"u_{name}"
        """Before Blender 5.1 it is a macro on Metal and Vulkan, so no variable may share it."""
        self.type_name = f"Grass{name.title()}Block"
        self.spans = spans(sizes, 4)
        self.slots = -(-max(span.stop for span in self.spans.values()) // 4)

    @property
    def struct(self) -> str:
        return f"struct {self.type_name} {{ vec4 slots[{self.slots}]; }};\n"

    @property
    def accessors(self) -> str:
        """Macros that give each member the plain name that it has in the engines."""
        macros = {}
        for member, span in self.spans.items():
            (slot, start), size = divmod(span.start, 4), span.stop - span.start
            if size > 4:
                macros[f"grass_{member}(index)"] = f"{self.name}.slots[{slot} + (index)]"
            else:
                macros[f"grass_{member}"] = f"{self.name}.slots[{slot}].{'xyzw'[start:][:size]}"
        return defines(macros)

    def packed(self, values: Mapping[str, Any]) -> np.ndarray:
        floats = np.zeros(self.slots * 4, np.float32)
        for member, span in self.spans.items():
            value = values[member]
            if span.stop - span.start == 1:
                floats[span.start] = value
            else:
                floats[span] = value[: span.stop - span.start]
        return floats


@cache
def look_block() -> Block:
    """The settings that a shader reads, and what is derived from them."""
    text = "".join(path.read_text(encoding="utf-8") for path in SHADERS.rglob("*.glsl"))
    used = set(re.findall(r"\bgrass_(\w+)", text))
    rows = [
        row for row in SETTINGS.values() if row.is_number and row.name in used - set(FIELD_MAPS)
    ]
    return Block(
        "look",
        {row.name: row.floats for row in rows}
        | uniforms.DERIVED
        | uniforms.VIEWED
        | uniforms.CULLING
        | uniforms.PUSHED,
    )
