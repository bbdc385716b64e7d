"""What can be a ground."""

from typing import Any

import bpy

from ..core.errors import GrassError
from ..core.setting import Values
from . import members, versions
from .parts import is_editable, is_field

SURFACES = ("MESH", "CURVE", "SURFACE", "FONT", "META")


def can_be(obj: Any) -> bool:
    has_surface = obj.type in SURFACES or obj.instance_collection is not None
    return has_surface and not is_field(obj)


def check(ground: Any) -> None:
    if not isinstance(ground, bpy.types.Object):
        raise GrassError(f"The ground must be a mesh object, not {ground!r}.")
    if not can_be(ground):
        what = "grass" if is_field(ground) else f"of type {ground.type.lower()}"
        raise GrassError(f"{ground.name} is {what}, and has no faces to grow on. Choose a mesh.")
    if not ground.users_scene:
        raise GrassError(f"The ground {ground.name} is in no scene. Link it to one.")


def collection_for(ground: Any, scene: Any) -> Any:
    """The ground's own collection, so that hiding that hides both."""
    own = (c for c in ground.users_collection if is_editable(c))
    return next((c for c in own if c in scene.collection.children_recursive), scene.collection)


def soil_of(ground: Any) -> Values:
    """The settings for the ground's colour, from its material: an image, or a plain colour."""
    image, color = surface_of(ground.active_material)
    layers = getattr(ground.data, "uv_layers", ())
    uv = next((layer.name for layer in layers if layer.active_render), "UVMap")
    return {"ground_image": image, "ground_uv": uv, "ground_color": (*color, 1.0)}


def surface_of(material: Any) -> tuple[Any, tuple[float, ...]]:
    """The image that gives a material's base colour, or None; and a colour that multiplies it."""
    tree = material and versions.active_tree(material)
    sockets = (node.inputs.get("Base Color") for node in (tree.nodes if tree else ()))
    if (socket := next(filter(None, sockets), None)) is None:
        return None, tuple(material.diffuse_color[:3]) if material else (0.8, 0.8, 0.8)
    upstream = [link.from_node for link in socket.links]
    for node in upstream:
        if node.type == "TEX_IMAGE" and node.image:
            return node.image, (1.0, 1.0, 1.0)
        feeding = {link.from_node for each in node.inputs for link in each.links}
        upstream += sorted(feeding - set(upstream), key=lambda each: each.name)
    return None, tuple(socket.default_value[:3])


def of(values: Values) -> list[Any]:
    """The objects that a field with those settings grows on."""
    found = members.of(values["grounds"]) if values["grounds"] else filter(None, [values["ground"]])
    return [obj for obj in found if can_be(obj) and obj.users_scene]


def has_weights(obj: Any, name: str) -> bool:
    return name in obj.vertex_groups or name in getattr(obj.data, "attributes", ())
