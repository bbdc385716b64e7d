"""What the shaders need of an evaluated field, for the preview and for the engines alike."""

from ...blender import images, meshes, scenes, tags
from ...core.geometry.attributes import KIND, SIDE
from ...core.geometry.lod_table import LodTable, lod_table_for
from ...core.geometry.mesh import Mesh
from ...core.open_world.heightfield import BOUNDS, GRID, MAP_U, MAP_V
from ...core.settings.inputs import CUMULATIVE_WEIGHTS, FIELD_IMAGES, HAS_OWN_COLORS
from ...core.settings.row import Values
from ...core.shading.uniforms import derived_uniforms, effective_values
from ..parts import Parts
from . import stats


class ShaderInputs:
    def __init__(self, parts: Parts) -> None:
        self._parts, self.style, self.is_open = parts, parts.style, parts.is_open
        self.values = effective_values(parts.read_settings())
        frame_seconds = scenes.frame_seconds(scenes.current_scene())
        self.values["loop_seconds"] = self.values["wind_loop"] * frame_seconds
        header = stats.heightfield_header(parts)[[GRID, BOUNDS, MAP_U, MAP_V]]
        names = "terrain_grid", "terrain_bounds", "map_u", "map_v"
        self.values |= zip(names, header, strict=True)
        self.values["patch_side"] = meshes.first_value(parts.roots.mesh, SIDE, 1.0)
        used = {role: parts[key] for role, key in FIELD_IMAGES.items()}
        self.maps = {role: images.original_of(image) for role, image in used.items() if image}
        self.heightfield = self.maps.pop("cover") if self.is_open else None
        """An open world's image."""
        self.is_textured = "texture" in self.maps and self.style.has_roots
        is_masked = any(tags.role_of(used[role]) != "white" for role in ("cover", "density"))
        self.features = {
            "TEXTURED": int(self.is_textured),
            "UNLIT": int(self.style.is_unlit),
            "OPEN": int(self.is_open),
            "GROUND_COLORED": int(self.values["use_ground_color"]),
            "MASKED": int(self.is_open or is_masked),
        }
        self._mean = tuple(self.maps["texture"][images.MEAN]) if self.is_textured else (1.0,) * 4

    def cumulative_weights(self, plants: int) -> tuple[float, ...]:
        return tuple(self._parts[key] for key in CUMULATIVE_WEIGHTS[: plants - 1])

    def lod_table(self, levels: list[Mesh]) -> LodTable:
        return lod_table_for(self.values, levels, self._mean[3])

    def uniforms(self, levels: list[Mesh], table: LodTable) -> Values:
        """For one of the plants. Those of the view and of the pushers are missing."""
        plants = "colors" if self._parts[HAS_OWN_COLORS] else "shapes" * (KIND in levels[0].extras)
        return self.values | derived_uniforms(self.values, table, self._mean[:3], plants)
