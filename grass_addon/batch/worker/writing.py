"""Writes a built scene's outputs, inside Blender, and estimates their sizes."""

from pathlib import Path

import bpy

from ... import api
from ...api.exports import export_folder
from ...blender import compat, scenes
from ...core import files
from ...core.errors import GrassError
from ...core.settings.export_targets import FOLDER_TARGETS
from ..recipes.outputs import Output
from ..recipes.tables import Table
from .building import Built
from .sheet import CELL


def write(output: Output, folder: Path, built: Built, recipe: Table) -> list[Path]:
    """Returns the files that it consists of."""
    path, field, options = folder / output.name, built.fields[output.field], recipe["export"]
    scenes.current_scene().camera = built.cameras[output.camera]
    scenes.go_to_frame(scenes.current_scene(), output.frame)
    if output.what == "blade":
        api.export_blade(field, path, segments=options["segments"])
    elif output.what == "field":
        api.export_field(field, path, **options)
    elif target := FOLDER_TARGETS.get(output.what):
        fields = built.fields if target.has_whole_scene else [field]
        export_folder(target, fields, path, project=True)
    elif output.what == "preview":
        api.save_preview(path, recipe["picture"]["size"])
    elif output.what == "thumbnail":
        _thumbnail(path, recipe["picture"]["size"])
    elif output.what == "render":
        _render(path)
    else:
        with files.replacing(path) as draft, files.written_by_blender(draft):
            bpy.ops.wm.save_as_mainfile(filepath=str(draft), copy=True, relative_remap=False)
    if path.is_dir():
        return files.written(path)
    companions = [
        *folder.glob(f"{path.stem}.mtl"),
        *folder.glob(f"{path.stem}_texture_*.png"),
    ]
    return [path, *(companions if path.suffix == ".obj" else ())]


def size(suffix: str, what: str, field: api.Field, recipe: Table) -> int:
    """Bytes. Only those of a field's mesh are worked out. The others are typical."""
    if what == "field":
        plan = api.plan_export(field, what + suffix, **recipe["export"])
        if plan.refusal:
            raise GrassError(plan.refusal)
        return plan.bytes
    width, height = recipe["picture"]["size"]
    blades = sum(each.count for each in api.fields() if not each.settings()["open_world"])
    if target := FOLDER_TARGETS.get(what):
        blades = blades if target.has_whole_scene else min(field.count, blades)
        return target.base_bytes + target.bytes_per_blade * blades
    return {"blade": 3_000, "scene": 3_000_000, "thumbnail": 60_000}.get(what, 2 * width * height)


def _thumbnail(path: Path, full: list[int]) -> None:
    """As the viewport draws it. Without a GPU, from Cycles."""
    share = CELL / max(full)
    try:
        api.save_preview(path, (max(round(full[0] * share), 1), max(round(full[1] * share), 1)), 1)
    except GrassError:
        scene = scenes.current_scene()
        cycles = compat.cycles_of(scene)
        samples = cycles.samples
        scene.render.resolution_percentage, cycles.samples = max(round(100 * share), 1), 4
        try:
            _render(path)
        finally:
            scene.render.resolution_percentage, cycles.samples = 100, samples


def _render(path: Path) -> None:
    with files.replacing(path) as draft:
        bpy.ops.render.render()
        result = next(each for each in bpy.data.images if each.type == "RENDER_RESULT")
        with files.written_by_blender(draft):
            result.save_render(str(draft), scene=scenes.current_scene())
