"""The plain values of Blender's structs."""

from typing import Any


def copy_properties(source: Any, target: Any) -> None:
    """Copies the plain values of a struct, such as a scene's view settings."""
    for name, value in plain_properties(source).items():
        setattr(target, name, value)


def plain_properties(struct: Any) -> dict[str, Any]:
    return {
        prop.identifier: getattr(struct, prop.identifier)
        for prop in struct.bl_rna.properties
        if not (prop.is_readonly or prop.type == "POINTER" or getattr(prop, "is_array", False))
    }
