"""Makes or loads a recipe's ground and its other objects, inside Blender."""

import json
import math
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import bpy

from ...blender import scenes, tags
from ...core.errors import GrassError, unknown
from ...field import collections, grounds, parts
from ...studio import demo_scene
from ..recipes.keys import MESH_FILES, listed
from ..recipes.recipe import Table
from . import heights

_IMPORTERS = {
    ".glb": ("import_scene", "gltf"),
    ".gltf": ("import_scene", "gltf"),
    ".fbx": ("import_scene", "fbx"),
    ".obj": ("wm", "obj_import"),
}


def load(scene: Any, wanted: Table) -> Any:
    """An object, or a list of them."""
    if not wanted.get("file"):
        return demo_scene.hills(wanted["size"], wanted["relief"], wanted["seed"])
    path = Path(wanted["file"])
    if path.suffix.lower() not in MESH_FILES:
        return heights.ground(path, wanted)
    include(scene, path, sets_units=True)
    meshes = {obj.name: obj for obj in scene.objects if grounds.can_be_ground(obj)}
    if not (names := listed(wanted.get("object") or [])):
        names = [name for name, obj in meshes.items() if obj.type == "MESH"]
        if len(names) != 1:
            known = ", ".join(sorted(meshes)) or "none"
            raise GrassError(f"Name the ground with `object`. {path} has these meshes: {known}.")
    for name in names:
        if name not in meshes:
            raise unknown(f"ground.object in {path.name}", name, meshes)
    return [meshes[name] for name in names] if len(names) > 1 else meshes[names[0]]


def include(scene: Any, path: Path, *, sets_units: bool = False) -> None:
    """Adds a file's objects to the scene, which may take the Unit Scale of a .blend."""
    try:
        if path.suffix.lower() == ".blend":
            _append(scene, path, sets_units)
        else:
            module, name = _IMPORTERS[path.suffix.lower()]
            getattr(getattr(bpy.ops, module), name)(filepath=str(path))
    except (OSError, RuntimeError) as error:
        raise GrassError(f"Cannot read {path}: {str(error).strip().splitlines()[-1]}") from error


def _append(scene: Any, path: Path, sets_units: bool) -> None:
    """What its first scene does not render comes hidden. Its scenes and its grass do not come."""
    libraries: Any = bpy.data.libraries
    with libraries.load(str(path)) as (source, target):
        for kind in ("objects", "collections", "materials", "worlds", "scenes"):
            setattr(target, kind, getattr(source, kind))
    objects = list(filter(None, target.objects))
    grass = [obj for obj in objects if parts.is_part(obj)]
    shown = (
        scenes.rendered_objects(target.scenes[0].view_layers[0]) if target.scenes else set(objects)
    )
    instanced = {
        each for obj in objects for each in collections.list_members(obj.instance_collection)
    }
    unit = scenes.unit_scale(target.scenes[0] if target.scenes else scene)
    if sets_units:
        scene.unit_settings.scale_length = unit
    for obj in objects:
        if obj not in grass and not tags.role_of(obj) and (obj in shown or obj not in instanced):
            obj.hide_render |= obj not in shown
            scene.collection.objects.link(obj)
    if not math.isclose(scale := unit / scenes.unit_scale(scene), 1, rel_tol=1e-6):
        _scale(scene, [obj for obj in objects if obj.users_scene and not obj.parent], scale)
    bpy.data.batch_remove([*target.scenes, *grass])


def _scale(scene: Any, objects: list[Any], scale: float) -> None:
    """Through a parent, which also scales their animation."""
    parent = bpy.data.objects.new("Unit Scale", None)
    parent.scale = (scale,) * 3
    scene.collection.objects.link(parent)
    for obj in objects:
        obj.parent = parent


def companions(recipe: Table) -> list[str]:
    """The files that the recipe's own files have led Blender to."""
    found = {
        Path(bpy.path.abspath(each.filepath, library=each.library))
        for each in bpy.data.images
        if each.filepath
    }
    found |= {Path(bpy.path.abspath(each.filepath)) for each in bpy.data.libraries if each.users_id}
    named = [Path(each) for each in (recipe["ground"].get("file"), *recipe["include"]) if each]
    for path in named:
        if path.suffix.lower() == ".obj":
            found |= _of_obj(path)
        elif path.suffix.lower() in (".gltf", ".glb"):
            found |= _of_gltf(path)
    return sorted(map(str, found))


def _of_obj(path: Path) -> set[Path]:
    """Blender reads the .mtl of the same name, besides those that the file names."""
    names = re.findall(rb"mtllib[ \t]+([^\r\n]+)", path.read_bytes())
    named = (name.decode(errors="replace").strip().strip('"').replace("\\", "/") for name in names)
    return {path.with_suffix(".mtl"), *(path.parent / name for name in named)}


def _of_gltf(path: Path) -> set[Path]:
    with path.open("rb") as file:
        head = file.read(20)  # That of a .glb has the length of the JSON that follows.
        is_binary = head.startswith(b"glTF")
        text = file.read(int.from_bytes(head[12:16], "little")) if is_binary else head + file.read()
    content = json.loads(text)
    parts = (each for kind in ("buffers", "images") for each in content.get(kind, ()))
    uris = (each.get("uri", "data:") for each in parts)
    return {path.parent / unquote(uri) for uri in uris if not uri.startswith("data:")}
