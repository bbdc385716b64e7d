"""What the shaders need of an evaluated field, for the preview and for the engines alike."""

from typing import Any

import bpy

from ..core import detail, glsl, look
from ..core.attributes import KIND, SIDE
from ..core.mesh import Mesh
from ..core.setting import Values
from ..core.settings import is_open, style_of
from ..core.terrain import BOUNDS, GRID, MAP_U, MAP_V
from . import clock, images, measures, parts, stamps
from .nodes.pose_nodes import SHARES


class Reading:
    def __init__(self, field: parts.Parts) -> None:
        self._field = field["field"]
        self.values = look.effective(parts.read(field))
        self.values["loop_seconds"] = self.values["wind_loop"] * clock.frame_seconds(
            bpy.context.scene
        )
        self.style = style_of(self.values)
        maps = {role: self._field[images.input_title(role)] for role in glsl.MAPS}
        self.maps: dict[str, Any] = {role: image.original for role, image in maps.items() if image}
        self.is_open, patch = is_open(self.values), field["roots"].object.data.attributes.get(SIDE)
        header = measures.header(field)[[GRID, BOUNDS, MAP_U, MAP_V]]
        self.values |= zip(
            ("terrain_grid", "terrain_bounds", "map_u", "map_v"), header, strict=True
        )
        self.values["patch_side"] = patch.data[0].value if patch and len(patch.data) else 1.0
        self.terrain = self.maps.pop("cover") if self.is_open else None
        """Its image."""
        self.is_textured = "texture" in self.maps and self.style != "shells"
        self.features = {
            "TEXTURED": int(self.is_textured),
            "UNLIT": int(self.style == "stylized"),
            "OPEN": int(self.is_open),
            "SOILED": int(self.values["use_ground_color"]),
            "COVERED": int(
                self.is_open
                or any(stamps.role_of(maps[role]) != "white" for role in ("cover", "density"))
            ),
        }
        self._mean = tuple(self.maps["texture"][images.MEAN]) if self.is_textured else (1.0,) * 4

    def tickets(self, plants: int) -> tuple[float, ...]:
        return tuple(self._field[title] for title in SHARES[: plants - 1])

    def table(self, levels: list[Mesh]) -> detail.Table:
        return detail.table(self.values, levels, self._mean[3])

    def uniforms(self, levels: list[Mesh], table: detail.Table) -> Values:
        """For one of the plants. Those of the view and of the pushers are missing."""
        own = "colors" if self._field["Has Own Colors"] else "shapes" * (KIND in levels[0].extras)
        return self.values | look.derived(self.values, table, self._mean[:3], own)
