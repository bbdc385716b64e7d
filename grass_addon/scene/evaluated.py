"""Reads what a field's node trees give."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np

from ..core.attributes import AREA
from ..core.errors import GrassError
from ..core.setting import Owner, Values
from ..core.settings import BLADE_LIMIT, SETTINGS
from ..core.terrain import SUMMARY, Terrain
from . import arrays, images
from .field_nodes import BAKE
from .parts import Part, Parts, parts_of
from .scratch import in_scene, scratch

HEADER = "grass_header"
"""A property of a terrain's image, which saves reading its pixels."""


def scene_of(field: Any) -> Any:
    scenes = field.users_scene
    if not scenes:
        raise GrassError(f"{field.name} is in no scene. Link it to one.")
    return bpy.context.scene if bpy.context.scene in scenes else scenes[0]


def depsgraph_of(scene: Any) -> Any:
    if scene == bpy.context.scene:
        return bpy.context.evaluated_depsgraph_get()
    with in_scene(scene):
        return bpy.context.evaluated_depsgraph_get()


@contextmanager
def evaluated(
    field: Any, *, posed: bool = False, inputs: Values | None = None
) -> Iterator[tuple[Parts, Any]]:
    """The evaluated parts and their depsgraph. With `posed`, the field gives its Bake output.

    It has the further `inputs` meanwhile.
    """
    held = {BAKE: posed} | (inputs or {})
    scene = scene_of(field)
    depsgraph = depsgraph_of(scene)
    shown = Part(field, "field").modifier.show_viewport
    if (
        shown
        and field.visible_get(view_layer=depsgraph.view_layer)
        and not (posed and field.library)
    ):
        with Part(field, "field").holding(held):
            depsgraph = depsgraph_of(scene)
            yield parts_of(field.evaluated_get(depsgraph)), depsgraph
        return
    # A copy is evaluated even if the user's object is disabled.
    with scratch() as temporary:
        copy = temporary(field.copy())
        copy.hide_viewport = False
        if copy.animation_data:
            for path in ("hide_viewport", "hide_render"):
                copy.driver_remove(path)
        part = Part(copy, "field")
        part.modifier.show_viewport = True
        part.keep_all(held)
        if scene.library:  # Nothing can be added to it.
            scene = temporary(scene.copy())
        scene.collection.objects.link(copy)
        depsgraph = depsgraph_of(scene)
        yield parts_of(copy.evaluated_get(depsgraph)), depsgraph


def count(parts: Parts) -> int:
    """An open world's blades are estimated from the area that its masks leave."""
    if is_open(parts):
        return round(header(parts)[SUMMARY, 3] * parts["roots"]["Density"])
    return len(parts["roots"].object.data.vertices)


def is_open(parts: Parts) -> bool:
    return bool(parts["style"]["Open World"]) and not is_shells(parts)


def header(parts: Parts) -> np.ndarray:
    """The first texels of an open world's terrain, or zeros."""
    image = parts["field"][images.input_title("cover")]
    return np.reshape(image.original.get(HEADER, [0.0] * 20) if image else [0.0] * 20, (-1, 4))


def spots(parts: Parts) -> np.ndarray:
    """Places where grass grows: the roots, or without those, some of the ground."""
    if is_open(parts) and count(parts):
        return Terrain(
            images.pixels_of(parts["field"][images.input_title("cover")].original)
        ).spots()
    owner: Owner = "turf" if is_shells(parts) and has_grass(parts) else "roots"
    return arrays.positions(parts[owner].object.data)[: None if has_grass(parts) else 0]


def is_shells(parts: Parts) -> bool:
    return SETTINGS["style"].shown(parts["style"]["Style"]) == "shells"


def has_grass(parts: Parts) -> bool:
    grows = is_shells(parts) or (count(parts) and parts["blade"].object.data.polygons)
    return bool(grows) and 0 < area(parts) < float("inf")


def area(parts: Parts) -> float:
    """Square metres of ground."""
    layer = parts["turf"].object.data.attributes.get(AREA)
    return layer.data[0].value if layer and len(layer.data) else 0.0


def problem(parts: Parts) -> str:
    """Why no blade can grow, or nothing."""
    density, size = parts["roots"]["Density"], area(parts)
    ground = parts["field"]["Grounds"] or parts["turf"]["Ground"]
    if ground is None or parts["turf"]["Ground Lost"]:
        return "The field has no ground. Choose a mesh as its ground."
    if not size < float("inf"):
        return f"{ground.name} has a vertex that is not a number. Delete or move that vertex."
    if not size:
        return f"{ground.name} has no faces with any area. Grass needs faces to grow on."
    if not (is_shells(parts) or is_open(parts)) and size * density >= BLADE_LIMIT + 2:
        return (
            f"{size * density:,.0f} blades are over the limit of {BLADE_LIMIT:,}. "
            f"Turn on Open World, or lower the density to {BLADE_LIMIT / size * 0.995:,.3g}."
        )
    return ""
