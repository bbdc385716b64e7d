"""Places nodes so that an artist can read a tree: frames in order, data flowing rightward."""

from collections import defaultdict
from typing import Any

_COLUMN, _GAP = 190, 120


def arrange(tree: Any) -> None:
    frames: dict[Any, list[Any]] = defaultdict(list)
    for node in tree.nodes:
        if node.type != "FRAME":
            frames[node.parent].append(node)
        if node.type == "GROUP_INPUT":
            for socket in node.outputs:
                socket.hide = not socket.is_linked
    feeds = defaultdict(list)
    for link in tree.links:
        if link.from_node.parent == link.to_node.parent:
            feeds[link.from_node].append(link.to_node)

    left = 0
    for nodes in sorted(frames.values(), key=lambda nodes: nodes[0].parent is None):
        depths: dict[Any, int] = {}
        for node in reversed(nodes):  # A node is made after the nodes that feed it.
            depths[node] = max((depths.get(to, 0) + 1 for to in feeds[node]), default=0)
        right = left + max(depths.values()) * _COLUMN
        tops: dict[int, int] = defaultdict(int)
        for node in nodes:
            node.location = right - depths[node] * _COLUMN, tops[depths[node]]
            rows = sum(s.enabled and not s.hide for s in (*node.inputs, *node.outputs))
            tops[depths[node]] -= 70 if node.hide else 110 + 24 * rows
        left = right + _COLUMN + _GAP
