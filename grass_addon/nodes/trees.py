"""The node tree of each of a field's objects: built once for a file, and upgraded in place."""

import math
from collections.abc import Callable
from typing import Any, cast

import bpy
from bpy.types import NodeTree, NodeTreeInterface

from ..blender import compat, tags, undo
from ..core.settings.inputs import OF_SETTING, inputs_of, role_for
from ..core.settings.row import Owner, Setting
from ..core.settings.table import SETTINGS, owned_by
from .builder.arrange import arrange_nodes
from .builder.graph import Graph, Wire
from .builder.groups import add_socket
from .geometry.blade import OWN_PLANTS, blade_mesh, cylinder_mesh
from .geometry.field import field_geometry
from .geometry.ground import ground_surface
from .geometry.height_samples import SPOTS
from .geometry.outline import outline_mesh
from .geometry.pushers import RECORDING, pusher_points
from .geometry.scatter import scattered_roots


def _published(g: Graph) -> Wire:
    """One vertex that carries the settings to the objects that read them."""
    with g.step("Publish the settings"):
        vertex = g.node("GeometryNodeMeshLine", {"Count": 1})
        return g.publish(vertex, *(row.name for row in SETTINGS.values() if row.owner == g.owner))


_BUILDERS: dict[Owner, Callable[[Graph], Wire]] = {
    "field": field_geometry,
    "roots": scattered_roots,
    "turf": ground_surface,
    "blade": blade_mesh,
    "cylinder": cylinder_mesh,
    "wind": _published,
    "style": _published,
    "outline": outline_mesh,
    "pushers": pusher_points,
}

_MESH_INPUTS = {
    "blade": OWN_PLANTS,
    "pushers": RECORDING,
    "roots": SPOTS,
}
_RANGE_TYPES: dict[str, Callable[[float], float]] = {"angle": math.radians, "int": int}


def tree_for(owner: Owner) -> NodeTree:
    owner = role_for(owner)
    tree = tags.find_by_role(bpy.data.node_groups, owner)
    if tree is None:
        tree = bpy.data.node_groups.new(f"Grass {owner.title()}", "GeometryNodeTree")
        add_socket(tree, "Geometry", "Geometry", "OUTPUT")
        _build(tree, owner)
    return tree


def rebuild_old() -> None:
    """Those of older formats. Their inputs stay, and so do values and keyframes."""
    for tree in list(bpy.data.node_groups):
        for owner in _BUILDERS:
            old = tags.role_of(tree) == owner and tags.format_of(tree) < tags.FORMAT
            if old and not tree.library:
                _build(tree, owner)


def _build(tree: NodeTree, owner: Owner) -> None:
    interface = cast(NodeTreeInterface, tree.interface)
    present = {item.name for item in compat.interface_items(tree)}
    if owner in _MESH_INPUTS and _MESH_INPUTS[owner] not in present:
        mesh = add_socket(tree, _MESH_INPUTS[owner], "Geometry")
        interface.move(mesh, 1)  # A modifier passes its mesh to the first input.
    for setting in owned_by(owner):
        if setting.kind == "collection":  # See `parts.ON_OBJECT`.
            if setting.title in present:
                interface.remove(compat.interface_items(tree)[setting.title])
        elif setting.title not in present:
            _add_setting(tree, setting)
        else:
            compat.interface_items(tree)[setting.title].description = setting.tooltip
    for key in inputs_of(owner):
        if key.title not in present and key not in OF_SETTING.values():
            socket = add_socket(tree, key.title, key.socket)
            socket.hide_in_modifier = True
    undo.note_unrecorded()
    tree.nodes.clear()
    graph = Graph(tree, owner)
    graph.node("NodeGroupOutput", {0: _BUILDERS[owner](graph)})
    arrange_nodes(tree)
    tags.set_role(tree, owner)


def _add_setting(tree: NodeTree, setting: Setting) -> None:
    kind = OF_SETTING[setting.name].socket
    socket: Any = add_socket(tree, setting.title, kind)  # Only the stubs' subclasses have a range.
    socket.description = setting.tooltip
    if setting.kind == "angle":
        socket.subtype = "ANGLE"
    elif setting.unit == "m":
        socket.subtype = "DISTANCE"
    elif setting.kind == "float" and setting.high == 1:
        socket.subtype = "FACTOR"
    socket = compat.interface_items(tree)[setting.title]  # A new subtype makes a new Python class.
    if setting.is_number:
        socket.force_non_field = True
    if setting.default is not None:
        socket.default_value = setting.stored(setting.default)
    if setting.kind == "choice":
        socket.min_value, socket.max_value = 0, len(setting.choices) - 1
    elif kind in ("Float", "Int"):
        convert = _RANGE_TYPES.get(setting.kind, float)
        socket.min_value, socket.max_value = convert(setting.low), convert(setting.high)
