"""Makes or loads a recipe's ground and its other objects, inside Blender."""

import json
import re
from pathlib import Path
from urllib.parse import unquote

import bpy
from bpy.types import Object, Scene

from ...api import appending
from ...core.errors import GrassError, unknown
from ...studio import demo_scene
from ..recipes.keys import MESH_FILES
from ..recipes.tables import Table, listed
from . import heights

_IMPORTERS = {
    ".glb": ("import_scene", "gltf"),
    ".gltf": ("import_scene", "gltf"),
    ".fbx": ("import_scene", "fbx"),
    ".obj": ("wm", "obj_import"),
}


def load(scene: Scene, wanted: Table) -> Object | list[Object]:
    if not wanted.get("file"):
        return demo_scene.hills(wanted["size"], wanted["relief"], wanted["seed"])
    path = Path(wanted["file"])
    if path.suffix.lower() not in MESH_FILES:
        return heights.ground(path, wanted)
    include(scene, path, sets_units=True)
    meshes = appending.possible_grounds(scene)
    if not (names := listed(wanted.get("object") or [])):
        names = [name for name, obj in meshes.items() if obj.type == "MESH"]
        if len(names) != 1:
            known = ", ".join(sorted(meshes)) or "none"
            raise GrassError(f"Name the ground with `object`. {path} has these meshes: {known}.")
    for name in names:
        if name not in meshes:
            raise unknown(f"ground.object in {path.name}", name, meshes)
    return [meshes[name] for name in names] if len(names) > 1 else meshes[names[0]]


def include(scene: Scene, path: Path, *, sets_units: bool = False) -> None:
    """Adds a file's objects to the scene, which may take the Unit Scale of a .blend."""
    try:
        if path.suffix.lower() == ".blend":
            appending.append_level(scene, path, sets_units=sets_units)
        else:
            module, name = _IMPORTERS[path.suffix.lower()]
            getattr(getattr(bpy.ops, module), name)(filepath=str(path))
    except (OSError, RuntimeError) as error:
        raise GrassError(f"Cannot read {path}: {str(error).strip().splitlines()[-1]}") from error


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
            found |= _obj_companions(path)
        elif path.suffix.lower() in (".gltf", ".glb"):
            found |= _gltf_companions(path)
    return sorted(map(str, found))


def _obj_companions(path: Path) -> set[Path]:
    """Blender reads the .mtl of the same name, besides those that the file names."""
    names = re.findall(rb"mtllib[ \t]+([^\r\n]+)", path.read_bytes())
    named = (name.decode(errors="replace").strip().strip('"').replace("\\", "/") for name in names)
    return {path.with_suffix(".mtl"), *(path.parent / name for name in named)}


def _gltf_companions(path: Path) -> set[Path]:
    with path.open("rb") as file:
        head = file.read(20)  # That of a .glb has the length of the JSON that follows.
        is_binary = head.startswith(b"glTF")
        text = file.read(int.from_bytes(head[12:16], "little")) if is_binary else head + file.read()
    content = json.loads(text)
    parts = (each for kind in ("buffers", "images") for each in content.get(kind, ()))
    uris = (each.get("uri", "data:") for each in parts)
    return {path.parent / unquote(uri) for uri in uris if not uri.startswith("data:")}
