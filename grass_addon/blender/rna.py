"""The plain values of Blender's structs."""

from typing import Any

from bpy.types import bpy_struct


def copy_properties(source: bpy_struct | None, target: bpy_struct | None) -> None:
    """Copies the plain values of a struct, such as a scene's view settings."""
    for name, value in plain_properties(source).items():
        setattr(target, name, value)


def plain_properties(struct: Any) -> dict[str, object]:
    return {
        prop.identifier: getattr(struct, prop.identifier)
        for prop in struct.bl_rna.properties
        if not (prop.is_readonly or prop.type == "POINTER" or getattr(prop, "is_array", False))
    }
