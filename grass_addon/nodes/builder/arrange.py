"""Places nodes so that an artist can read a tree, with its data flowing rightward."""

from collections import defaultdict
from functools import cache
from typing import cast

from bpy.types import Node, NodeGroup, NodeTree


def arrange_nodes(tree: NodeTree) -> None:
    feeds = defaultdict(list)
    for link in tree.links:
        feeds[link.from_node].append(link.to_node)

    @cache
    def depth(node: Node) -> int:
        return max((depth(to) + 1 for to in feeds[node]), default=0)

    column = 50 + max(node.width for node in tree.nodes)
    tops: dict[int, int] = defaultdict(int)
    places: list[float] = []
    for node in tree.nodes:
        places += -depth(node) * column, tops[depth(node)]
        rows = sum(socket.enabled for socket in (*node.inputs, *node.outputs))
        tops[depth(node)] -= 70 if node.hide else 110 + 24 * rows
        if node.type == "GROUP":
            arrange_nodes(cast(NodeTree, cast(NodeGroup, node).node_tree))
    tree.nodes.foreach_set("location", places)  # One at a time, each would update the tree.
