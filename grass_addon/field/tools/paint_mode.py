"""The stand-in for the ground on which Blender paints a field's maps."""

from dataclasses import replace

import bpy
import numpy as np
from bpy.types import Context, Object, Scene

from ...blender import compat, images, meshes, scenes, tags
from ...core.geometry.mesh import Mesh
from ...core.settings.table import PAINTS
from .. import maps, units
from ..read import evaluate
from . import paint_maps

_FIELD, _SETTINGS, _COLORS = "grass_field", "grass_paint", "grass_colors"
"""A canvas's properties. The last two hold the artist's own paint settings meanwhile."""
_BRUSH = {"density": 0.0, "flatten": 1.0, "cut": 0.75, "burn": 1.0, "growth": 0.35}
_INSET = 1 / 1500
"""The share of a map at its rim that only the bleed reaches. Past the rim, paint wraps round."""


def start(context: Context, field: Object, role: str) -> None:
    """Enters Texture Paint on a copy of the ground, so the artist's mesh and UVs stay."""
    image = paint_maps.paintable_map(field, role)
    image[maps.BRUSHED] = True
    canvas = scenes.current_layer().objects.active
    if canvas is None or field_of(canvas) != field:
        finish(context)
        canvas = _add_canvas(context, field)
    paint = compat.image_paint(scenes.current_scene())
    paint.mode, paint.canvas, paint.use_normal_falloff = "IMAGE", image, False
    paint.seam_bleed = round(min(images.size_of(image)) * _INSET)
    bpy.ops.object.mode_set(mode="TEXTURE_PAINT")
    brush = compat.brush_colors(scenes.current_scene(), make=True)
    if not canvas.get(_COLORS):
        canvas[_COLORS] = [*brush.color, *brush.secondary_color]
    # A map holds plain numbers, into which Blender writes the brush's own, whatever their space.
    brush.color, brush.secondary_color = (_BRUSH[role],) * 3, (PAINTS[role],) * 3


def _add_canvas(context: Context, field: Object) -> Object:
    with evaluate.evaluating(field) as (evaluated, _):
        ground, unit = meshes.read_ground(evaluated.ground.mesh), units.metres_per_unit(evaluated)
    canvas = bpy.data.objects.new("Grass Canvas", _welded(ground))
    canvas.scale = (1 / unit,) * 3
    tags.set_role(canvas, "canvas")
    canvas[_FIELD], canvas.hide_render, canvas.display_type = field, True, "BOUNDS"
    paint = compat.image_paint(scenes.current_scene())
    canvas[_SETTINGS] = {
        key: getattr(paint, key) for key in ("mode", "canvas", "use_normal_falloff", "seam_bleed")
    }
    scenes.current_scene().collection.objects.link(canvas)
    if isinstance(context.space_data, bpy.types.SpaceView3D) and context.space_data.local_view:
        scenes.current_layer().update()
        canvas.local_view_set(context.space_data, True)
    scenes.current_layer().objects.active = canvas
    return canvas


def _welded(ground: Mesh) -> bpy.types.Mesh:
    """Blender paints both sides of a split edge over each other, and leaves a line."""
    _, kept, numbers = np.unique(ground.positions, axis=0, return_index=True, return_inverse=True)
    triangles = numbers.ravel()[ground.triangles]
    is_whole = (triangles != np.roll(triangles, 1, axis=1)).all(axis=1)
    welded = ground.taken(kept, triangles[is_whole])
    below = welded.positions - welded.normals * 0.02  # The ground hides it.
    mesh = meshes.new_mesh(
        "Grass Canvas", replace(welded, positions=below, uvs=welded.uvs[:, :2], extras={})
    )
    uvs = ground.uvs[ground.triangles[is_whole], :2]
    uvs = np.where(np.abs(uvs - 0.5) < 0.5 + _INSET, uvs.clip(_INSET, 1 - _INSET), uvs)
    mesh.uv_layers[0].uv.foreach_set("vector", uvs.ravel())
    return mesh


def field_of(obj: Object | None) -> Object | None:
    """The field for which an object is the canvas, or None."""
    return obj.get(_FIELD) if obj and tags.role_of(obj) == "canvas" else None


def finish(context: Context) -> None:
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    remove_idle_canvases()


def remove_idle_canvases() -> None:
    """Removes those that are no longer painted on."""
    canvases = [obj for obj in bpy.data.objects if tags.role_of(obj) == "canvas"]
    for canvas in (obj for obj in canvases if obj.mode == "OBJECT"):
        field = field_of(canvas)
        for scene in canvas.users_scene:
            _restore(scene, canvas)
            for layer in scene.view_layers:
                if layer.objects.active == canvas and field and scenes.is_in_layer(layer, field):
                    layer.objects.active = field
        bpy.data.batch_remove([canvas, meshes.mesh_of(canvas)])


def _restore(scene: Scene, canvas: Object) -> None:
    for key, value in canvas.get(_SETTINGS, {}).items():
        setattr(compat.image_paint(scene), key, value)
    if (colors := canvas.get(_COLORS)) and (brush := compat.brush_colors(scene)):
        brush.color, brush.secondary_color = colors[:3], colors[3:]
