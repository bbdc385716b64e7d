"""Makes and removes the objects of a field."""

from typing import cast, get_args

import bpy
from bpy.types import Collection, DataTransferModifier, NodesModifier, Object, Scene

from ..blender import compat
from ..core.settings.inputs import DENSITY, LINK_TO, LINKS
from ..core.settings.row import Owner
from ..nodes.trees import tree_for
from .find import fields_in
from .parts import ON_OBJECT, Part, Parts, is_editable, modifier_of

TRANSFER = "Cylinder Normals"


def create_field(scene: Scene, collection: Collection, name: str) -> Object:
    """Only the field object is linked to the scene. The others live through its inputs."""
    field = new_part(name, "field")
    objects: dict[Owner, Object] = {"field": field, "wind": _wind_of(scene)}
    for owner in get_args(Owner):
        if owner not in objects:
            objects[owner] = new_part(f"{name} {owner.title()}", owner)
    link_parts(objects)
    parts = Parts(field)
    parts.mask_samples[DENSITY] = 0.0
    add_transfer(parts.blade.object, parts.cylinder.object, TRANSFER)
    for key in ON_OBJECT:
        parts[key] = None
    field.lock_location = field.lock_rotation = field.lock_scale = (True,) * 3  # type: ignore[assignment]
    # Occlusion is part of the look, so a render must not darken the blades a second time.
    field.visible_shadow = field.visible_diffuse = field.visible_transmission = False
    # A blade may change its bent copy while the shutter is open.
    if cycles := compat.cycles_of(field):
        cycles.use_deform_motion = False
    collection.objects.link(field)
    return field


def new_part(name: str, owner: Owner) -> Object:
    obj = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    add_modifier(obj, owner)
    obj.hide_render = owner != "field"
    return obj


def add_modifier(obj: Object, owner: Owner) -> None:
    cast(NodesModifier, obj.modifiers.new("Grass", "NODES")).node_group = tree_for(owner)


def add_transfer(obj: Object, cylinder: Object, name: str) -> None:
    """A Data Transfer modifier, which gives the object the cylinder's normals."""
    transfer = cast(DataTransferModifier, obj.modifiers.new(name, "DATA_TRANSFER"))
    transfer.object, transfer.use_loop_data, transfer.use_object_transform = cylinder, True, False
    transfer.data_types_loops, transfer.loop_mapping = {"CUSTOM_NORMAL"}, "POLYINTERP_NEAREST"
    cylinder.display_type, cylinder.hide_render = "WIRE", True


def transfers_of(obj: Object) -> list[DataTransferModifier]:
    return [each for each in obj.modifiers if isinstance(each, DataTransferModifier)]


def link_parts(objects: dict[Owner, Object]) -> None:
    for owner, links in LINKS.items():
        for link in links:
            Part(objects[owner], owner)[LINK_TO[link]] = objects[link]


def _wind_of(scene: Scene) -> Object:
    winds = (Part(obj, "field")[LINK_TO["wind"]] for obj in fields_in(scene) if is_editable(obj))
    return next(filter(None, winds), None) or new_part("Grass Wind", "wind")


def remove_field(field: Object) -> None:
    """Deletes the field, and each of its objects that no other field uses."""
    _remove_part(Part(field, "field"))


def _remove_part(part: Part) -> None:
    linked = {link: part[LINK_TO[link]] for link in LINKS.get(part.owner, ())}
    names, mesh = {link: obj.name for link, obj in linked.items() if obj}, part.mesh
    bpy.data.objects.remove(part.object)
    if not mesh.users:
        bpy.data.meshes.remove(mesh)
    for link, name in names.items():
        # An earlier link may have removed it.
        obj = bpy.data.objects.get((name, None))
        if modifier_of(obj, link) and not _is_read(obj, link):
            _remove_part(Part(obj, link))


def _is_read(obj: Object | None, role: Owner) -> bool:
    owners = [owner for owner, links in LINKS.items() if role in links]
    return any(
        modifier_of(other, owner) and Part(other, owner)[LINK_TO[role]] == obj
        for other in bpy.data.objects
        for owner in owners
    )


def open_blade(field: Object) -> Object:
    """Puts the blade and its cylinder into the field's collection, and returns the blade."""
    parts = Parts(field)
    cylinder = parts.cylinder.object  # Its many wires would hide the blade.
    cylinder.display_type, cylinder.display_bounds_type = "BOUNDS", "CYLINDER"
    for obj in (cylinder, parts.blade.object):
        obj.hide_render = True
        if not obj.users_collection:
            field.users_collection[0].objects.link(obj)
    return parts.blade.object


def close_blade(field: Object) -> None:
    parts = Parts(field)
    for obj in (parts.cylinder.object, parts.blade.object):
        for collection in obj.users_collection:
            collection.objects.unlink(obj)
