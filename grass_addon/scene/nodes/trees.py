"""The node tree of each of a field's objects: built once for a file, and upgraded in place."""

import math
from collections.abc import Callable
from typing import Any

import bpy

from ...core.glsl import MAPS
from ...core.setting import Owner, Setting
from ...core.settings import SETTINGS, owned_by
from .. import stamps, undo
from ..images import input_title
from . import (
    blade_nodes,
    camera_nodes,
    field_nodes,
    layout,
    mask_nodes,
    outline_nodes,
    patch_nodes,
    pose_nodes,
    push_nodes,
    scatter_nodes,
    survey_nodes,
    turf_nodes,
)
from .graph import Graph, Wire, link_title


def _published(g: Graph) -> Wire:
    """One vertex that carries the settings to the objects that read them."""
    with g.step("Publish the settings"):
        vertex = g.node("GeometryNodeMeshLine", {"Count": 1})
        return g.publish(vertex, *(row.name for row in SETTINGS.values() if row.owner == g.owner))


_BUILDERS: dict[Owner, Callable[[Graph], Wire]] = {
    "field": field_nodes.field,
    "roots": scatter_nodes.roots,
    "turf": turf_nodes.turf,
    "blade": blade_nodes.blade,
    "cylinder": blade_nodes.cylinder,
    "wind": _published,
    "style": _published,
    "outline": outline_nodes.outline,
    "pushers": push_nodes.pushers,
}
LINKS: dict[Owner, tuple[Owner, ...]] = {
    "field": ("roots", "turf", "blade", "wind", "style", "outline", "pushers", "probes"),
    "probes": ("turf", "style"),
    "outline": ("turf",),
    "roots": ("turf", "style"),
    "turf": ("style",),
    "blade": ("cylinder", "style"),
    "cylinder": ("style",),
}
"""The objects that each object reads, through inputs named after them."""

_OWN_MESH = {
    "blade": blade_nodes.OWN_PLANTS,
    "pushers": push_nodes.RECORDING,
    "roots": survey_nodes.SPOTS,
}
_INTERNAL = {
    "field": {input_title(role): "Image" for role in MAPS}
    | {"Grass Material": "Material", "Turf Material": "Material", "Texture Mean": "Vector"}
    | dict.fromkeys(
        (
            field_nodes.BAKE,
            field_nodes.AS_STORED,
            "Is Painted",
            "Is Cut",
            "Has Own Colors",
            "Has Target",
        ),
        "Bool",
    )
    | camera_nodes.LENS
    | dict.fromkeys(patch_nodes.REGION, "Vector")
    | dict.fromkeys(pose_nodes.SHARES, "Float"),
    "roots": {input_title(role): "Image" for role in ("soil", "mask", "density")}
    | {mask_nodes.switch_title(name): "Bool" for name in mask_nodes.LINKED}
    | {"Clear in Use": "Collection", scatter_nodes.PROBES: "Int"},
    "turf": {"Grounds in Use": "Collection", "Ground Lost": "Bool", "Map Stuck": "Bool"}
    | dict.fromkeys(turf_nodes.MAP_FRAME, "Vector"),
    "pushers": {"Pushers in Use": "Collection"},
}
"""Further inputs that are no settings. upkeep.py fills most of them."""
_SOCKETS = {"angle": "Float", "choice": "Int", "text": "String"}


def role_for(owner: Owner) -> Owner:
    """The probes run the scatter's own tree. Adding or deleting an object to do that would make
    Blender evaluate again all that reads a collection."""
    return "roots" if owner == "probes" else owner


def tree_for(owner: Owner) -> Any:
    owner = role_for(owner)
    tree: Any = stamps.find(bpy.data.node_groups, owner)
    if tree is None:
        tree = bpy.data.node_groups.new(f"Grass {owner.title()}", "GeometryNodeTree")
        tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
        _build(tree, owner)
    return tree


def rebuild_old() -> None:
    """Those of older formats. Their inputs stay, and so do values and keyframes."""
    for tree in list(bpy.data.node_groups):
        for owner in _BUILDERS:
            old = stamps.role_of(tree) == owner and stamps.format_of(tree) < stamps.FORMAT
            if old and not tree.library:
                _build(tree, owner)


def _build(tree: Any, owner: Owner) -> None:
    present = {item.name for item in tree.interface.items_tree}
    if owner in _OWN_MESH and _OWN_MESH[owner] not in present:
        own = tree.interface.new_socket(_OWN_MESH[owner], socket_type="NodeSocketGeometry")
        tree.interface.move(own, 1)  # A modifier passes its mesh to the first input.
    for setting in owned_by(owner):
        if setting.kind == "collection":  # See `parts.ON_OBJECT`.
            if setting.title in present:
                tree.interface.remove(tree.interface.items_tree[setting.title])
        elif setting.title not in present:
            _add_setting(tree, setting)
    links = {link_title(link): "Object" for link in LINKS.get(owner, ())}
    for title, kind in (links | _INTERNAL.get(owner, {})).items():
        if title not in present:
            tree.interface.new_socket(
                title, socket_type=f"NodeSocket{kind}"
            ).hide_in_modifier = True
    undo.note_unrecorded()
    tree.nodes.clear()
    graph = Graph(tree, owner)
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
    if setting.default is not None:
        socket.default_value = setting.stored(setting.default)
    if setting.kind == "choice":
        socket.min_value, socket.max_value = 0, len(setting.choices) - 1
    elif kind in ("Float", "Int"):
        convert: Any = {"angle": math.radians, "int": int}.get(setting.kind, float)
        socket.min_value, socket.max_value = convert(setting.low), convert(setting.high)
