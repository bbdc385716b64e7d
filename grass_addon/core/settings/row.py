"""What a setting is, and how its value passes between users and Blender."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, Literal

import numpy as np

from ..errors import GrassError, unknown
from ..images.color import to_linear, to_srgb
from .styles import STYLES

Kind = Literal[
    "float",
    "int",
    "bool",
    "angle",
    "color",
    "choice",
    "text",
    "object",
    "image",
    "collection",
    "material",
]
Owner = Literal[
    "field", "roots", "turf", "blade", "cylinder", "wind", "style", "outline", "pushers", "probes"
]
"""A field's objects, as files name them: turf is the ground surface, probes the mask samples."""
Values = dict[str, Any]
DATA_LISTS = {kind: f"{kind}s" for kind in ("image", "object", "collection", "material")}
"""For the kinds that point at Blender data, the list in `bpy.data`."""


@dataclass(frozen=True)
class Setting:
    """One row of the settings table. Default and range are in user units: degrees and sRGB."""

    name: str
    kind: Kind
    default: Any
    tooltip: str
    low: float = 0.0
    high: float = 1.0
    unit: str = ""
    label: str = ""
    panel: str = ""
    owner: Owner = "field"
    choices: tuple[str, ...] = ()
    in_presets: bool = True
    styles: tuple[str, ...] = tuple(STYLES)
    """The styles that use it."""
    needs: str = ""
    """The setting that must be on for this one to matter, or those of which one must be."""
    neutral: object = None
    """The value that has no effect, if that is not the default."""

    @property
    def when_lacking(self) -> object:
        """Its value in a field or a preset from before it existed."""
        return self.default if self.neutral is None else self.neutral

    @cached_property
    def title(self) -> str:
        return self.name.replace("_", " ").title()

    @property
    def label_in_messages(self) -> str:
        """Its label, or its title where that only adds to the label, as Burn Map does to Burn."""
        return self.title if self.label in self.title else self.label

    @property
    def is_number(self) -> bool:
        """False for the settings that name, or point at, a piece of Blender data."""
        return self.kind in ("float", "int", "bool", "angle", "color", "choice")

    @property
    def floats(self) -> int:
        return 3 if self.kind == "color" else 1

    @property
    def span(self) -> str:
        """The values that it takes, in words."""
        if self.kind in ("float", "int", "angle"):
            return f"{self.low:,.10g} to {self.high:,.10g} {self.unit}".strip()
        return {"color": "sRGB", "choice": ", ".join(self.choices)}.get(self.kind, self.kind)

    def stored(self, value: Any) -> Any:
        """Checks a user's value, and returns it as Blender holds it: radians and linear."""
        if self.kind == "text" and not isinstance(value, str):
            raise self._expected("a name", value)
        if not self.is_number:
            return value
        if self.kind == "color":
            return (*to_linear(self._color(value)).tolist(), 1.0)
        if self.kind == "choice":
            if str(value).lower() not in self.choices:
                raise unknown(self.name, value, self.choices)
            return self.choices.index(value.lower())
        if self.kind == "bool":
            if value not in (True, False):
                raise self._expected("true or false", value)
            return bool(value)
        return self._number(value)

    def shown(self, stored: Any) -> Any:
        """The inverse of `stored`, without float32's stray digits."""
        if self.kind == "color":
            return tuple(round(channel, 5) for channel in to_srgb(stored[:3]).tolist())
        if self.kind == "choice":
            return self.choices[min(max(stored, 0), len(self.choices) - 1)]
        if self.kind == "angle":
            return round(math.degrees(stored), 4)
        if self.kind == "float":
            return float(str(np.float32(stored)))
        return bool(stored) if self.kind == "bool" else stored

    def _number(self, value: Any) -> float:
        whole = self.kind == "int"
        if not _within(value, self.low, self.high) or (whole and value != int(value)):
            raise self._expected(f"a {'whole ' if whole else ''}number from {self.span}", value)
        if self.kind == "angle":
            return math.radians(value)
        return int(value) if whole else float(value)

    def _color(self, value: Any) -> list[float]:
        if isinstance(value, str):
            if re.fullmatch(r"#?[0-9a-fA-F]{6}", value):
                return [byte / 255 for byte in bytes.fromhex(value.lstrip("#"))]
        elif hasattr(value, "__len__"):
            channels = list(value)
            if len(channels) in (3, 4) and all(_within(each, 0, 1) for each in channels):
                return channels[:3]
        raise self._expected("an sRGB colour: three numbers from 0 to 1, or '#rrggbb'", value)

    def _expected(self, what: str, value: Any) -> GrassError:
        return GrassError(f"{self.name} must be {what}, not {value!r}.")


def _within(value: Any, low: float, high: float) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and low <= float(value) <= high
