"""Puts back what an artist can take from the opened blade: its modifiers, and its cylinder."""

import bpy
from bpy.types import Object

from ..blender import meshes, tags, undo
from ..core.settings.inputs import LINK_TO, OF_SETTING
from ..core.settings.row import Owner
from . import create
from .parts import Part, Parts, is_editable, modifier_of

_SHAPE, _HAS_TRANSFER = "grass_blade_shape", "has_transfer"
"""A field's property with the blade's settings, which go when their modifier is applied."""
_CYLINDER = "grass_cylinder"
"""The blade's property with its cylinder, for the same reason."""
_INPUTS = [key for key in OF_SETTING.values() if key.owner in ("blade", "cylinder")]


def remember_blade(parts: Parts) -> None:
    field, blade = parts.field.object, parts.blade.object
    shape = {key.title: parts[key] for key in _INPUTS}
    shape[_HAS_TRANSFER] = int(bool(create.transfers_of(blade)))
    if dict(field.get(_SHAPE, {})) != shape:
        field[_SHAPE] = shape
    if blade.get(_CYLINDER) != parts.cylinder.object:
        undo.note_unrecorded()
        blade[_CYLINDER] = parts.cylinder.object


def restore_blade(field: Object) -> None:
    modifier = modifier_of(field, "field")
    if not (modifier and modifier.node_group and is_editable(field)):
        return
    if tags.format_of(modifier.node_group) > tags.FORMAT:
        return
    top = Part(field, "field")
    if (old := top[LINK_TO["blade"]]) and old.library:
        return
    blade = _restored(old, "blade", top)
    known = blade[LINK_TO["cylinder"]] or blade.object.get(_CYLINDER)
    cylinder, transfers = (
        _restored(known, "cylinder", top).object,
        create.transfers_of(blade.object),
    )
    top.set_if_changed({LINK_TO["blade"]: blade.object})
    if blade.set_if_changed({LINK_TO["cylinder"]: cylinder}):
        for transfer in transfers:
            transfer.object = transfer.object or cylinder
    if not transfers and field.get(_SHAPE, {}).get(_HAS_TRANSFER, blade.object != old):
        create.add_transfer(blade.object, cylinder, create.TRANSFER)


def _restored(obj: Object | None, owner: Owner, top: Part) -> Part:
    if modifier_of(obj, owner):
        return Part(obj, owner)
    if obj is None:
        obj = create.new_part(f"{top.object.name} {owner.title()}", owner)
    else:
        meshes.replace_mesh(obj, bpy.data.meshes.new(obj.name))
        create.add_modifier(obj, owner)
        obj.modifiers.move(len(obj.modifiers) - 1, 0)
    part, shape = Part(obj, owner), top.object.get(_SHAPE, {})
    part.set_if_changed({k: shape[k.title] for k in _INPUTS if k in part and k.title in shape})
    part[LINK_TO["style"]] = top[LINK_TO["style"]]
    return part
