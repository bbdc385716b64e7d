"""Builds one recipe, inside Blender."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from .. import api
from ..core import files
from ..core.errors import GrassError
from ..scene import arrays, evaluated, stage
from . import grounds
from .recipe import Recipe


def build(recipe: Recipe, folder: Path) -> Iterator[Path | GrassError]:
    """Yields each file once it is written, or why it was not. A failure does not stop the rest."""
    stage.clear()
    scene = bpy.context.scene
    ground = grounds.load(scene, recipe.ground)
    fields = [api.add_field(ground, **values) for values in recipe.fields]
    stage.daylight(scene)
    spots = [field.roots() if field.count else _vertices(field) for field in fields]
    if not any(map(len, spots)):
        raise GrassError("No blade grows. Add a field, or raise its density or its slope limit.")
    stage.camera(scene, max(spots, key=len), max(each.settings()["size_large"] for each in fields))
    for output in recipe.outputs:
        path = folder / output
        each = fields if path.stem in ("blade", "field", "maps") else fields[:1]
        for number, field in enumerate(each, 1):
            numbered = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
            try:
                _write(path.stem, numbered, field, scene)
                yield numbered
            except GrassError as error:
                yield GrassError(f"{numbered.name}: {error}")


def _vertices(field: api.Field) -> np.ndarray:
    """Those of the ground, for shells."""
    with evaluated.evaluated(field.object) as (live, _):
        return arrays.positions(live["turf"].object.data)[
            : None if evaluated.has_grass(live) else 0
        ]


def _write(what: str, path: Path, field: api.Field, scene: Any) -> None:
    if what == "blade":
        api.export_blade(field, path)
    elif what == "field":
        api.export_field(field, path)
    elif what == "maps":
        api.export_maps(field, path)
    elif what == "godot":
        api.export_godot(api.fields(), path, project=True)
    elif what == "web":
        api.export_web(api.fields(), path)
    elif what == "preview":
        api.save_preview(path, (scene.render.resolution_x, scene.render.resolution_y))
    else:
        with files.replacing(path) as draft:
            if what == "scene":
                bpy.ops.wm.save_as_mainfile(filepath=str(draft), copy=True, relative_remap=False)
            else:
                _render(scene, draft)


def _render(scene: Any, path: Path) -> None:
    scene.render.engine = "CYCLES"  # It needs no GPU.
    scene.cycles.samples, scene.cycles.use_denoising = 32, False
    bpy.ops.render.render()
    bpy.data.images["Render Result"].save_render(str(path), scene=scene)
