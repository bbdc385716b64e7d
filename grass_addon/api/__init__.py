"""What scripts call. docs/scripting.md describes it.

Lengths are in metres, angles in degrees, and colours in sRGB.
"""

from ..core.errors import GrassError, GrassWarning
from ..export.plan import Plan
from ..field.tools.plant_prep import round_normals, unwrap
from .authoring import (
    bake_trails,
    clear_trails,
    get_map,
    load_disruption_map,
    record_trails,
    set_map,
    trails_are_stale,
)
from .engines import export_godot, export_maps, export_web
from .exports import (
    convert_to_mesh,
    export_blade,
    export_field,
    export_scene,
    plan_export,
    save_preview,
    save_recipe,
)
from .field import LAST_PRESET, Field, add_field, fields, shown_fields
from .presets import install_preset, preset_names, remove_preset, save_preset, save_preset_picture
from .previews import render_preview, render_preview_animation

__all__ = [
    "LAST_PRESET",
    "Field",
    "GrassError",
    "GrassWarning",
    "Plan",
    "add_field",
    "bake_trails",
    "clear_trails",
    "convert_to_mesh",
    "export_blade",
    "export_field",
    "export_godot",
    "export_maps",
    "export_scene",
    "export_web",
    "fields",
    "get_map",
    "install_preset",
    "load_disruption_map",
    "plan_export",
    "preset_names",
    "record_trails",
    "remove_preset",
    "render_preview",
    "render_preview_animation",
    "round_normals",
    "save_preset",
    "save_preset_picture",
    "save_preview",
    "save_recipe",
    "set_map",
    "shown_fields",
    "trails_are_stale",
    "unwrap",
]
