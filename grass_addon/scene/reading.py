"""What the shaders need of an evaluated field, for the preview and for the engines alike."""

from typing import Any

import bpy

from ..core import detail, glsl, look
from ..core.attributes import KIND
from ..core.mesh import Mesh
from ..core.setting import Values
from ..core.settings import style_of
from . import clock, images, parts
from .pose_nodes import SHARES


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
        self.is_textured = "texture" in self.maps and self.style != "shells"
        self._mean = tuple(self.maps["texture"][images.MEAN]) if self.is_textured else (1.0,) * 4

    def tickets(self, plants: int) -> tuple[float, ...]:
        return tuple(self._field[title] for title in SHARES[: plants - 1])

    def table(self, levels: list[Mesh]) -> detail.Table:
        return detail.table(self.values, levels, self._mean[3])

    def uniforms(self, levels: list[Mesh], table: detail.Table) -> Values:
        """For one of the plants. Those of the view and of the pushers are missing."""
        own = "colors" if self._field["Has Own Colors"] else "shapes" * (KIND in levels[0].extras)
        return self.values | look.derived(self.values, table, self._mean[:3], own)
