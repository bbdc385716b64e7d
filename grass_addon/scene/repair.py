"""Puts back what an artist can take from the opened blade: its modifiers, and its cylinder."""

from typing import Any

import bpy

from ..core.setting import Owner
from ..core.settings import owned_by
from . import arrays, modelling, stamps, undo
from . import field as objects
from .nodes.graph import link_title
from .nodes.trees import tree_for
from .parts import Part, Parts, is_editable, modifier_of

_SHAPE, _HAS_TRANSFER = "grass_blade_shape", "has_transfer"
"""A field's property with the blade's settings, which go when their modifier is applied."""
_CYLINDER = "grass_cylinder"
"""The blade's property with its cylinder, for the same reason."""
_OPENED: tuple[Owner, ...] = ("blade", "cylinder")


def remember_blade(own: Parts) -> None:
    shape = {row.title: own[row.owner][row.title] for each in _OPENED for row in owned_by(each)}
    shape[_HAS_TRANSFER] = int(bool(_transfers(own["blade"].object)))
    field = own["field"].object
    if dict(field.get(_SHAPE, {})) != shape:
        field[_SHAPE] = shape
    if own["blade"].object.get(_CYLINDER) != own["cylinder"].object:
        undo.note_unrecorded()
        own["blade"].object[_CYLINDER] = own["cylinder"].object


def restore_blade(field: Any) -> None:
    modifier = modifier_of(field, "field")
    if (
        not (modifier and is_editable(field))
        or stamps.format_of(modifier.node_group) > stamps.FORMAT
    ):
        return
    top, shape = Part(field, "field"), field.get(_SHAPE, {})
    style, old = top[link_title("style")], top[link_title("blade")]
    if old and old.library:
        return
    blade = _restored(old, "blade", field, style)
    transfers = _transfers(blade.object)
    known = blade[link_title("cylinder")] or blade.object.get(_CYLINDER)
    cylinder = _restored(known, "cylinder", field, style).object
    top.keep_all({link_title("blade"): blade.object})
    if blade.keep_all({link_title("cylinder"): cylinder}):
        for transfer in transfers:
            transfer.object = transfer.object or cylinder
    if not transfers and shape.get(_HAS_TRANSFER, blade.object != old):
        modelling.add_transfer(
            blade.object, cylinder, objects.TRANSFER
        ).use_object_transform = False


def _restored(obj: Any, owner: Owner, field: Any, style: Any) -> Part:
    if modifier_of(obj, owner):
        return Part(obj, owner)
    if obj is None:
        obj = objects.new_part(f"{field.name} {owner.title()}", owner)
    else:
        arrays.replace_mesh(obj, bpy.data.meshes.new(obj.name))
        obj.modifiers.new("Grass", "NODES").node_group = tree_for(owner)
        obj.modifiers.move(len(obj.modifiers) - 1, 0)
    part, shape = Part(obj, owner), field.get(_SHAPE, {})
    part.keep_all({title: value for title, value in shape.items() if title in part})
    part[link_title("style")] = style
    return part


def _transfers(blade: Any) -> list[Any]:
    return [each for each in blade.modifiers if each.type == "DATA_TRANSFER"]
