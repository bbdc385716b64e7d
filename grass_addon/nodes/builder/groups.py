"""Each step of a node tree is a group of its own. Wires find their way in and out by themselves.

Blender checks a whole tree after each new node or link, so one large tree takes seconds to build.
"""

from __future__ import annotations

from typing import Any, Literal, cast

import bpy
from bpy.types import Node, NodeGroup, NodeSocket, NodeTree, NodeTreeInterfaceSocket

from ...blender import tags

Side = Literal["INPUT", "OUTPUT"]
_KINDS = {"VALUE": "Float", "BOOLEAN": "Bool", "RGBA": "Color"}


def node_of(socket: NodeSocket) -> Node:
    return cast(Node, socket.node)


def add_socket(
    tree: NodeTree, name: str, kind: str, side: Side = "INPUT"
) -> NodeTreeInterfaceSocket:
    """`kind` is a socket class without its "NodeSocket", such as "Float"."""
    interface: Any = tree.interface  # The stubs allow only "DEFAULT" as a socket's type.
    return interface.new_socket(name, in_out=side, socket_type=f"NodeSocket{kind}")


class Scope:
    def __init__(
        self, tree: NodeTree, parent: Scope | None = None, node: Node | None = None
    ) -> None:
        self.tree, self.parent, self.node = tree, parent, node
        self.chain: list[Scope] = [*(parent.chain if parent else ()), self]
        self._ends: dict[str, Node] = {}
        self._reached: dict[NodeSocket, NodeSocket] = {}

    def child(self, label: str) -> Scope:
        kind: Any = self.tree.bl_idname  # The stubs' `new` takes only literal names.
        tree = bpy.data.node_groups.new(f".Grass {label}"[:59], kind)
        tags.set_role(tree, "step")
        node = cast(NodeGroup, self.tree.nodes.new(kind.replace("Tree", "Group")))
        node.node_tree, node.label, node.width, node.show_options = tree, label, 320, False
        return Scope(tree, self, node)

    def end(self, side: Side) -> Node:
        """The Group Input or Group Output node."""
        if side not in self._ends:
            self._ends[side] = self.tree.nodes.new(f"NodeGroup{side.title()}")
        return self._ends[side]

    def link(self, source: NodeSocket, target: NodeSocket) -> None:
        if not self.tree.links.new(source, target).is_valid:
            raise TypeError(f"{source.name} does not fit {node_of(target).name}")

    def reach(self, socket: NodeSocket, home: Scope, name: str) -> NodeSocket:
        """A socket in this scope that carries the value of one in another."""
        if home is self:
            return socket
        if socket not in self._reached:
            if self in home.chain:
                inner = home.chain[len(self.chain)]
                inner._add("OUTPUT", socket, name)
                inner.link(inner.reach(socket, home, name), inner.end("OUTPUT").inputs[-2])
                self._reached[socket] = cast(Node, inner.node).outputs[-1]
            elif self.parent and self.node:
                self._add("INPUT", socket, name)
                self.parent.link(self.parent.reach(socket, home, name), self.node.inputs[-1])
                self._reached[socket] = self.end("INPUT").outputs[-2]
        return self._reached[socket]

    def _add(self, side: Side, like: NodeSocket, name: str) -> None:
        kind = _KINDS.get(like.type, like.type.title())
        add_socket(self.tree, name, kind, side)
