"""Makes or loads a recipe's ground and its other objects, inside Blender."""

import json
import math
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import bpy
import numpy as np

from ..core import pictures
from ..core.errors import GrassError, unknown
from ..scene import grounds, images, layers, members, parts, stage, stamps, textures
from ..scene.scratch import scratch
from .keys import MESH_FILES, listed
from .recipe import Table

_IMPORTERS = {
    ".glb": ("import_scene", "gltf"),
    ".gltf": ("import_scene", "gltf"),
    ".fbx": ("import_scene", "fbx"),
    ".obj": ("wm", "obj_import"),
}


def load(scene: Any, wanted: Table) -> Any:
    """An object, or a list of them."""
    if not wanted.get("file"):
        return stage.hills(wanted["size"], wanted["relief"], wanted["seed"])
    path = Path(wanted["file"])
    if path.suffix.lower() not in MESH_FILES:
        return stage.of_heights(
            _heights(path, wanted["resolution"]) * wanted["relief"], wanted["size"]
        )
    include(scene, path)
    meshes = {obj.name: obj for obj in scene.objects if grounds.can_be(obj)}
    if not (names := listed(wanted.get("object") or [])):
        names = [name for name, obj in meshes.items() if obj.type == "MESH"]
        if len(names) != 1:
            known = ", ".join(sorted(meshes)) or "none"
            raise GrassError(f"Name the ground with `object`. {path} has these meshes: {known}.")
    for name in names:
        if name not in meshes:
            raise unknown(f"ground.object in {path.name}", name, meshes)
    return [meshes[name] for name in names] if len(names) > 1 else meshes[names[0]]


def include(scene: Any, path: Path) -> None:
    """Adds a file's objects to the scene."""
    try:
        if path.suffix.lower() == ".blend":
            _append(scene, path)
        else:
            module, name = _IMPORTERS[path.suffix.lower()]
            getattr(getattr(bpy.ops, module), name)(filepath=str(path))
    except (OSError, RuntimeError) as error:
        raise GrassError(f"Cannot read {path}: {str(error).strip().splitlines()[-1]}") from error


def _append(scene: Any, path: Path) -> None:
    """What its first scene does not render comes hidden. Its scenes and its grass do not come."""
    libraries: Any = bpy.data.libraries
    with libraries.load(str(path)) as (source, target):
        for kind in ("objects", "collections", "materials", "worlds", "scenes"):
            setattr(target, kind, getattr(source, kind))
    objects = list(filter(None, target.objects))
    grass = [obj for obj in objects if parts.is_part(obj)]
    shown = layers.rendered(target.scenes[0].view_layers[0]) if target.scenes else set(objects)
    instanced = {each for obj in objects for each in members.of(obj.instance_collection)}
    for obj in objects:
        if obj not in grass and not stamps.role_of(obj) and (obj in shown or obj not in instanced):
            obj.hide_render |= obj not in shown
            scene.collection.objects.link(obj)
    bpy.data.batch_remove([*target.scenes, *grass])


def _heights(path: Path, resolution: int) -> np.ndarray:
    """From 0 to 1, with the picture's bottom row first, and at most `resolution` across."""
    if path.suffix.lower() in (".r16", ".raw"):
        side = math.isqrt(path.stat().st_size // 2)
        if 2 * side * side != path.stat().st_size:
            raise GrassError(f"{path} is not a square of 16-bit numbers. Save it as a PNG.")
        heights = np.fromfile(path, "<u2").reshape(side, side)[::-1] / 65535
    else:
        with scratch() as temporary:
            image = temporary(textures.loaded(path))
            image.colorspace_settings.is_data = True
            image.reload()  # Before 5.0 it would keep the pixels that it has read as sRGB.
            heights = images.pixels_of(image)[..., 0]
    if min(heights.shape) < 2 or not np.isfinite(heights).all():
        raise GrassError(f"{path} is no height map: it needs 2 × 2 pixels, and a number in each.")
    share = min(resolution / max(heights.shape), 1)
    return pictures.resampled(
        heights, *(np.linspace(0, n - 1, max(round(n * share), 2)) for n in heights.shape)
    )


def companions(recipe: Table) -> list[str]:
    """The files that the recipe's own files have led Blender to."""
    found = {Path(bpy.path.abspath(each.filepath)) for each in bpy.data.images if each.filepath}
    found |= {Path(bpy.path.abspath(each.filepath)) for each in bpy.data.libraries if each.users_id}
    named = [Path(each) for each in (recipe["ground"].get("file"), *recipe["include"]) if each]
    for path in named:
        if path.suffix.lower() == ".obj":
            found.add(path.with_suffix(".mtl"))
        elif path.suffix.lower() == ".gltf":
            content = json.loads(path.read_bytes())
            uris = (
                each.get("uri", "data:")
                for kind in ("buffers", "images")
                for each in content.get(kind, ())
            )
            found |= {path.parent / unquote(uri) for uri in uris if not uri.startswith("data:")}
    return sorted(map(str, found))
