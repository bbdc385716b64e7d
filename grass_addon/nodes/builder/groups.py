"""Each step of a node tree is a group of its own. Wires find their way in and out by themselves.

Blender checks a whole tree after each new node or link, so one large tree takes seconds to build.
"""

from __future__ import annotations

from typing import Any

import bpy

from ...blender import tags

_KINDS = {"VALUE": "Float", "BOOLEAN": "Bool", "RGBA": "Color"}


class Scope:
    def __init__(self, tree: Any, parent: Scope | None = None, node: Any = None) -> None:
        self.tree, self.parent, self.node = tree, parent, node
        self.chain: list[Scope] = [*(parent.chain if parent else ()), self]
        self._ends: dict[str, Any] = {}
        self._reached: dict[Any, Any] = {}

    def child(self, label: str) -> Scope:
        kind: Any = self.tree.bl_idname
        tree = bpy.data.node_groups.new(f".Grass {label}"[:59], kind)
        tags.set_role(tree, "step")
        node = self.tree.nodes.new(kind.replace("Tree", "Group"))
        node.node_tree, node.label, node.width, node.show_options = tree, label, 320, False
        return Scope(tree, self, node)

    def end(self, side: str) -> Any:
        """The Group Input or Group Output node."""
        if side not in self._ends:
            self._ends[side] = self.tree.nodes.new(f"NodeGroup{side.title()}")
        return self._ends[side]

    def link(self, source: Any, target: Any) -> None:
        if not self.tree.links.new(source, target).is_valid:
            raise TypeError(f"{source.name} does not fit {target.node.name}")

    def reach(self, socket: Any, home: Scope, name: str) -> Any:
        """A socket in this scope that carries the value of one in another."""
        if home is self:
            return socket
        if socket not in self._reached:
            if self in home.chain:
                inner = home.chain[len(self.chain)]
                inner._add("OUTPUT", socket, name)
                inner.link(inner.reach(socket, home, name), inner.end("OUTPUT").inputs[-2])
                self._reached[socket] = inner.node.outputs[-1]
            elif self.parent:
                self._add("INPUT", socket, name)
                self.parent.link(self.parent.reach(socket, home, name), self.node.inputs[-1])
                self._reached[socket] = self.end("INPUT").outputs[-2]
        return self._reached[socket]

    def _add(self, side: str, like: Any, name: str) -> None:
        kind = _KINDS.get(like.type, like.type.title())
        self.tree.interface.new_socket(name, in_out=side, socket_type=f"NodeSocket{kind}")
