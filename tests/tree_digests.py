"""Sums up what the node trees compute. Names, labels, tooltips and grouping do not count."""

import hashlib
from functools import cache

import bpy

from grass_addon import api
from grass_addon.blender import tags
from grass_addon.studio import demo_scene

VERSION = "{}.{}".format(*bpy.app.version)
OF_ANY_NODE = set(bpy.types.Node.bl_rna.properties.keys())
OF_AN_INPUT = ("name", "socket_type", "subtype", "default_value", "min_value", "max_value")


def plain(value):
    if isinstance(value, bpy.types.ID):
        return (tags.role_of(value) or "").split()[0]
    if isinstance(value, float):
        return float(f"{value:.5g}")
    return value if isinstance(value, str | int | None) else [plain(each) for each in value]


def digest(facts):
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


@cache
def links_of(tree):
    found = {}
    for link in sorted(tree.links, key=lambda link: link.multi_input_sort_id):
        found.setdefault(link.to_socket, []).append(link.from_socket)
    return found


def of_input(socket, callers):
    sources = links_of(socket.id_data).get(socket)
    if not sources:
        return plain(getattr(socket, "default_value", None))
    found = [of_output(each, callers) for each in sources]
    return found if socket.is_multi_input else found[0]


def of_output(socket, callers):
    """`callers` are the group nodes that lead to its tree."""
    node = socket.node
    index = list(node.outputs).index(socket)
    if node.type == "GROUP":
        end = next(each for each in node.node_tree.nodes if each.type == "GROUP_OUTPUT")
        return of_input(end.inputs[index], (*callers, node))
    if node.type == "GROUP_INPUT":
        return of_input(callers[-1].inputs[index], callers[:-1]) if callers else socket.name
    return digest([of_node(node, callers), index])


@cache
def of_node(node, callers):
    options = [
        plain(getattr(node, each.identifier))
        for each in node.bl_rna.properties
        if each.identifier not in OF_ANY_NODE
        and (each.type not in ("POINTER", "COLLECTION") or each.identifier == "image")
    ]
    inputs = [of_input(each, callers) for each in node.inputs if each.enabled]
    return digest([node.bl_idname, options, inputs])


def of_tree(tree):
    links_of.cache_clear()  # They go by addresses, which new data reuses.
    of_node.cache_clear()
    ends = [node for node in tree.nodes if node.type in ("GROUP_OUTPUT", "OUTPUT_MATERIAL")]
    inputs = [
        [plain(getattr(each, key, None)) for key in OF_AN_INPUT]
        for each in tree.interface.items_tree
    ]
    return digest([[of_node(each, ()) for each in ends], sorted(map(repr, inputs))])


def current():
    """For each of a field's trees, and for the materials of each style. It empties the file."""
    demo_scene.clear()
    bpy.data.batch_remove([*bpy.data.node_groups, *bpy.data.materials])
    found, ground = {}, demo_scene.hills(1, 0)
    for preset in ("meadow", "stylized", "cards", "shells"):
        for is_open in (False, True):
            field = api.add_field(ground, preset, open_world=is_open, density=10)
            for material in bpy.data.materials:
                if material.users and (role := tags.role_of(material)):
                    name = f"{role.split()[0]} material, {preset}{', open' * is_open}"
                    found[name] = of_tree(material.node_tree)
            field.remove()
    for tree in bpy.data.node_groups:
        if tags.role_of(tree) != "step":
            found[tags.role_of(tree)] = of_tree(tree)
    return dict(sorted(found.items()))
