"""Makes or loads a recipe's ground, inside Blender."""

from typing import Any

import bpy

from ..core.errors import GrassError, unknown
from ..scene.stage import hills
from .recipe import Ground

_IMPORTERS = {
    ".glb": ("import_scene", "gltf"),
    ".gltf": ("import_scene", "gltf"),
    ".fbx": ("import_scene", "fbx"),
    ".obj": ("wm", "obj_import"),
}


def load(scene: Any, wanted: Ground) -> Any:
    if wanted.file is None:
        return hills(wanted.size, wanted.relief)
    try:
        if wanted.file.suffix.lower() == ".blend":
            libraries: Any = bpy.data.libraries
            with libraries.load(str(wanted.file)) as (source, target):
                target.objects = source.objects
            for obj in filter(None, target.objects):
                scene.collection.objects.link(obj)
        else:
            module, name = _IMPORTERS[wanted.file.suffix.lower()]
            getattr(getattr(bpy.ops, module), name)(filepath=str(wanted.file))
    except (OSError, RuntimeError) as error:
        raise GrassError(
            f"Cannot read {wanted.file}: {str(error).strip().splitlines()[-1]}"
        ) from error
    meshes = {obj.name: obj for obj in scene.objects if obj.type == "MESH"}
    if wanted.object is None and len(meshes) != 1:
        names = ", ".join(sorted(meshes)) or "none"
        raise GrassError(f"Name the ground with `object`. {wanted.file} has these meshes: {names}.")
    if wanted.object is not None and wanted.object not in meshes:
        raise unknown(f"mesh in {wanted.file.name}", wanted.object, meshes)
    return meshes[wanted.object or next(iter(meshes))]
