"""Writes fields to files."""

from pathlib import Path
from typing import TypedDict, Unpack

import bpy
import numpy as np
from bpy.types import Object

from ..blender import images, scenes
from ..blender.temp_data import removing_new_data
from ..core import files
from ..core.errors import GrassError
from ..core.images import color
from ..core.settings.export_targets import GODOT, MAPS, WEB, FolderTarget
from ..export import meshes, recipe
from ..export.plan import Plan, format_of
from ..field.read.regions import Region
from ..field.sync import converted
from ..preview.pictures import snapshot
from .engines import export_godot, export_maps, export_web
from .field import Field, FilePath, absolute, shown_fields, updated


class MeshOptions(TypedDict, total=False):
    """As `export_field` takes them."""

    instanced: bool
    segments: int
    max_triangles: int


def export_blade(field: Field, path: FilePath, *, segments: int = 0) -> None:
    """Writes the blade as .obj or .glb: straight, 1 m high, with its root at the origin."""
    meshes.write_blade(updated(field), absolute(path), segments)


def export_field(
    field: Field,
    path: FilePath,
    *,
    instanced: bool = False,
    segments: int = 0,
    max_triangles: int = 0,
    region: Region = None,
) -> Plan:
    """Writes the blades as .obj or .glb, as they stand at the current frame."""
    return meshes.write_field(
        updated(field), absolute(path), region,
        instanced=instanced, segments=segments, max_triangles=max_triangles,
    )  # fmt: skip


def convert_to_mesh(
    field: Field, *, region: Region = None, **options: Unpack[MeshOptions]
) -> Object:
    """Returns an ordinary object of the grass at this frame. The field stays, but is hidden."""
    source = updated(field)
    obj = meshes.as_object(source, region, **options)
    obj.visible_shadow, obj.visible_diffuse = source.visible_shadow, source.visible_diffuse
    source.users_collection[0].objects.link(obj)
    converted.hide_converted(source)
    return obj


def export_scene(path: FilePath, *, region: Region = None, **options: Unpack[MeshOptions]) -> None:
    """Writes all that renders, with its grass, as a .glb through Blender's own exporter."""
    if format_of(target := absolute(path)) != ".glb":
        raise GrassError(f"Cannot write the scene as {target.name}. End its name with .glb.")
    if bpy.context.mode != "OBJECT":
        raise GrassError("A scene is exported in Object Mode. Go there first.")
    shown = shown_fields()
    names = {field.object: field.object.name for field in shown if not field.object.library}
    layer = scenes.current_layer()
    active, selected = layer.objects.active, bpy.context.selected_objects or ()
    with files.replacing(target) as draft:
        parts = [draft.with_name(f"{number}.glb") for number in range(len(shown))]
        for field, part in zip(shown, parts, strict=True):
            try:
                export_field(field, part, region=region, **options)
            except GrassError as error:
                if isinstance(error.__cause__, OSError):  # It is told with the scene's name.
                    raise error.__cause__ from None
                raise
        try:
            for obj in names:
                obj.name = "Grass Being Exported"  # Its mesh takes the name meanwhile.
            with removing_new_data():
                for field, part in zip(shown, parts, strict=True):
                    field.object.hide_render = True
                    _import_unscaled(part)
                    part.unlink()  # Or it would move in beside the scene.
                with files.written_by_blender(draft):
                    bpy.ops.export_scene.gltf(
                        filepath=str(draft),
                        use_renderable=True,
                        use_active_scene=True,
                        export_apply=True,
                    )
        finally:
            for field in shown:
                field.object.hide_render = False
            for obj, name in names.items():
                obj.name = name
            for obj in selected:
                obj.select_set(True)
            layer.objects.active = active


def _import_unscaled(path: Path) -> None:
    """Blender's glTF importer divides by the Unit Scale, which its exporter ignores."""
    units = scenes.current_scene().unit_settings
    before, units.scale_length = units.scale_length, 1
    try:
        bpy.ops.import_scene.gltf(filepath=str(path))
    finally:
        units.scale_length = before


def plan_export(
    field: Field, path: FilePath, *, region: Region = None, **options: Unpack[MeshOptions]
) -> Plan:
    """What `export_field` would write, given the same arguments."""
    return meshes.planned(updated(field), format_of(absolute(path)), region, **options)


def export_folder(
    target: FolderTarget, fields: list[Field], folder: FilePath, *, project: bool = False
) -> None:
    """A target that holds one field takes the first. `project` is as for `export_godot`."""
    writers = {
        GODOT: lambda: export_godot(fields, folder, project=project),
        WEB: lambda: export_web(fields, folder),
        MAPS: lambda: export_maps(fields[0], folder),
    }
    writers[target]()


def save_recipe(path: FilePath) -> None:
    """Writes the scene's fields that render as a recipe, with its objects and images beside it."""
    if (target := absolute(path)).suffix.lower() != ".toml":
        raise GrassError(f"Cannot write a recipe as {target.name}. End its name with .toml.")
    if not (shown := shown_fields()):
        raise GrassError("There is no field to save. Add grass first.")
    for field in shown:
        if field.problem:
            raise GrassError(f"{field.object.name}: {field.problem}")
    recipe.write(scenes.current_scene(), [field.object for field in shown], target)


def save_preview(path: FilePath, size: tuple[int, int] = (1280, 720), samples: int = 2) -> None:
    """Writes a PNG of the viewport's grass from the scene's camera, samples² rays a pixel."""
    with files.replacing(absolute(path)) as draft:
        pixels = snapshot.picture(scenes.current_scene(), *size, samples)
        pixels[..., :3] = color.to_srgb(pixels[..., :3] / np.maximum(pixels[..., 3:], 1e-6))
        draft.write_bytes(images.to_png(pixels))
