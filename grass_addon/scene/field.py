"""Makes and removes the objects of a field."""

from typing import Any

import bpy

from ..core.setting import Owner
from . import modelling
from .nodes.graph import link_title
from .nodes.trees import LINKS, tree_for
from .parts import ON_OBJECT, Part, fields_in, is_editable, modifier_of, parts_of

TRANSFER = "Cylinder Normals"


def create(scene: Any, collection: Any, name: str) -> Any:
    """Only the field object is linked to the scene. The others live through its inputs."""
    objects: dict[Owner, Any] = {"field": new_part(name, "field"), "wind": _wind_of(scene)}
    others: tuple[Owner, ...] = (
        "roots",
        "turf",
        "blade",
        "cylinder",
        "style",
        "outline",
        "pushers",
        "probes",
    )
    for owner in others:
        objects[owner] = new_part(f"{name} {owner.title()}", owner)
    wire(objects)
    Part(objects["probes"], "probes")["Density"] = 0.0

    modelling.add_transfer(
        objects["blade"], objects["cylinder"], TRANSFER
    ).use_object_transform = False

    field = objects["field"]
    for title in ON_OBJECT:
        Part(field, "field")[title] = None
    field.lock_location = field.lock_rotation = field.lock_scale = (True,) * 3
    # Occlusion is part of the look, so a render must not darken the blades a second time.
    field.visible_shadow = field.visible_diffuse = field.visible_transmission = False
    if hasattr(field, "cycles"):  # A blade may change its bent copy while the shutter is open.
        field.cycles.use_deform_motion = False
    collection.objects.link(field)
    return field


def wire(objects: dict[Owner, Any]) -> None:
    for owner, links in LINKS.items():
        for link in links:
            Part(objects[owner], owner)[link_title(link)] = objects[link]


def remove(field: Any) -> None:
    """Deletes the field, and each of its objects that no other field uses."""
    _remove(field, "field")


def _remove(obj: Any, owner: Owner) -> None:
    part = Part(obj, owner)
    inputs = [(part[link_title(link)], link) for link in LINKS.get(owner, ())]
    links = [(linked.name, link) for linked, link in inputs if linked]
    mesh = obj.data
    bpy.data.objects.remove(obj)
    if not mesh.users:
        bpy.data.meshes.remove(mesh)
    for name, link in links:
        linked = bpy.data.objects.get((name, None))  # An earlier link may have removed it.
        if modifier_of(linked, link) and not _readers(linked, link):
            _remove(linked, link)


def _readers(obj: Any, role: Owner) -> list[Any]:
    owners = [owner for owner, links in LINKS.items() if role in links]
    return [
        other
        for other in bpy.data.objects
        for owner in owners
        if modifier_of(other, owner) and Part(other, owner)[link_title(role)] == obj
    ]


def open_blade(field: Any) -> Any:
    """Puts the blade and its cylinder into the field's collection, and returns the blade."""
    parts = parts_of(field)
    cylinder = parts["cylinder"].object  # Its many wires would hide the blade.
    cylinder.display_type, cylinder.display_bounds_type = "BOUNDS", "CYLINDER"
    for owner in ("cylinder", "blade"):
        obj = parts[owner].object
        obj.hide_render = True
        if not obj.users_collection:
            field.users_collection[0].objects.link(obj)
    return obj


def close_blade(field: Any) -> None:
    parts = parts_of(field)
    for owner in ("cylinder", "blade"):
        for collection in parts[owner].object.users_collection:
            collection.objects.unlink(parts[owner].object)


def new_part(name: str, owner: Owner) -> Any:
    obj: Any = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    obj.modifiers.new("Grass", "NODES").node_group = tree_for(owner)
    obj.hide_render = owner != "field"
    return obj


def _wind_of(scene: Any) -> Any:
    own = (obj for obj in fields_in(scene) if is_editable(obj))
    winds = (Part(obj, "field")[link_title("wind")] for obj in own)
    return next(filter(None, winds), None) or new_part("Grass Wind", "wind")
