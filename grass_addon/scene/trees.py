"""The node tree of each of a field's objects: built once for a file, and upgraded in place."""

import math
from collections.abc import Callable
from typing import Any

import bpy

from ..core.setting import Owner, Setting
from ..core.settings import owned_by
from . import (
    blade_nodes,
    field_nodes,
    layout,
    outline_nodes,
    scatter_nodes,
    stamps,
    turf_nodes,
    wind_nodes,
)
from .graph import Graph, Wire

_BUILDERS: dict[Owner, Callable[[Graph], Wire]] = {
    "field": field_nodes.field,
    "roots": scatter_nodes.roots,
    "turf": turf_nodes.turf,
    "blade": blade_nodes.blade,
    "cylinder": blade_nodes.cylinder,
    "wind": wind_nodes.wind,
    "outline": outline_nodes.outline,
}
LINKS: dict[Owner, tuple[Owner, ...]] = {
    "field": ("roots", "turf", "blade", "wind", "outline"),
    "outline": ("turf",),
    "roots": ("turf",),
    "blade": ("cylinder",),
}
"""The objects that each object reads, through inputs named after them."""

_SOCKETS = {"angle": "Float", "choice": "Int"}


def tree_for(owner: Owner) -> Any:
    tree: Any = stamps.find(bpy.data.node_groups, owner)
    if tree is None:
        tree = bpy.data.node_groups.new(f"Grass {owner.title()}", "GeometryNodeTree")
        tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
        _build(tree, owner)
    return tree


def upgrade() -> None:
    """Rebuilds trees from older formats. Their inputs stay, and so do values and keyframes."""
    for tree in list(bpy.data.node_groups):
        for owner in _BUILDERS:
            old = stamps.role_of(tree) == owner and stamps.format_of(tree) < stamps.FORMAT
            if old and not tree.library:
                _build(tree, owner)


def _build(tree: Any, owner: Owner) -> None:
    present = {item.name for item in tree.interface.items_tree}
    for setting in owned_by(owner):
        if setting.title not in present:
            _add_setting(tree, setting)
    internal = {link.title(): "NodeSocketObject" for link in LINKS.get(owner, ())}
    if owner == "field":
        internal[field_nodes.BAKE] = "NodeSocketBool"
    for title, kind in internal.items():
        if title not in present:
            tree.interface.new_socket(title, socket_type=kind).hide_in_modifier = True
    tree.nodes.clear()
    graph = Graph(tree)
    graph.node("NodeGroupOutput", {0: _BUILDERS[owner](graph)})
    layout.arrange(tree)
    stamps.stamp(tree, owner)


def _add_setting(tree: Any, setting: Setting) -> None:
    kind = _SOCKETS.get(setting.kind, setting.kind.title())
    socket = tree.interface.new_socket(setting.title, socket_type=f"NodeSocket{kind}")
    socket.description = setting.tooltip
    if setting.kind == "angle":
        socket.subtype = "ANGLE"
    elif setting.unit == "m":
        socket.subtype = "DISTANCE"
    elif setting.kind == "float" and setting.high == 1:
        socket.subtype = "FACTOR"
    socket = tree.interface.items_tree[setting.title]  # A new subtype makes a new Python class.
    if setting.is_number:
        socket.force_non_field = True
        socket.default_value = setting.stored(setting.default)
    if setting.kind == "choice":
        socket.min_value, socket.max_value = 0, len(setting.choices) - 1
    elif kind in ("Float", "Int"):
        convert: Any = {"angle": math.radians, "int": int}.get(setting.kind, float)
        socket.min_value, socket.max_value = convert(setting.low), convert(setting.high)
