"""Builds node trees from Python that reads like the formula they compute."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias, TypeVar, cast

from bpy.types import (
    GeometryNodeRepeatInput,
    GeometryNodeRepeatOutput,
    Image,
    Node,
    NodeSocket,
    NodeTree,
)

from ...blender import compat
from ...core.geometry import attributes
from ...core.settings.inputs import LINK_TO, Input
from ...core.settings.row import Owner, Setting
from ...core.settings.styles import SHELLS, STYLES, Style
from ...core.settings.table import SETTINGS
from .groups import Scope, node_of

T = TypeVar("T")
Operand: TypeAlias = "Wire | float | tuple[float, ...]"


class Wire:
    """A node's output. Arithmetic on it adds Math nodes, and colours count as vectors."""

    def __init__(self, graph: Graph, scope: Scope, socket: NodeSocket, name: str = "") -> None:
        self.graph, self.scope, self.socket, self.name = graph, scope, socket, name

    @property
    def node(self) -> Node:
        return node_of(self.socket)

    def __getitem__(self, name: str | int) -> Wire:
        """Another output of the same node."""
        return Wire(self.graph, self.scope, _socket(self.node.outputs, name))

    def xyz(self) -> tuple[Wire, Wire, Wire]:
        parts = self.graph.node("ShaderNodeSeparateXYZ", {0: self})
        return parts["X"], parts["Y"], parts["Z"]

    def __add__(self, other: Operand) -> Wire:
        return self.graph.math("ADD", self, other)

    def __sub__(self, other: Operand) -> Wire:
        return self.graph.math("SUBTRACT", self, other)

    def __rsub__(self, other: Operand) -> Wire:
        return self.graph.math("SUBTRACT", other, self)

    def __mul__(self, other: Operand) -> Wire:
        return self.graph.math("MULTIPLY", self, other)

    def __truediv__(self, other: Operand) -> Wire:
        return self.graph.math("DIVIDE", self, other)

    def __rtruediv__(self, other: Operand) -> Wire:
        return self.graph.math("DIVIDE", other, self)

    def __pow__(self, other: Operand) -> Wire:
        return self.graph.math("POWER", self, other)

    def __lt__(self, other: Operand) -> Wire:
        return self.graph.math("LESS_THAN", self, other)

    def __gt__(self, other: Operand) -> Wire:
        return self.graph.math("GREATER_THAN", self, other)

    __radd__ = __add__
    __rmul__ = __mul__


def _socket(sockets: Iterable[NodeSocket], key: str | int) -> NodeSocket:
    """Before 5.2 a node keeps a disabled set of sockets for each type that it is not set to."""
    enabled = [socket for socket in sockets if socket.enabled]
    return enabled[key] if isinstance(key, int) else next(s for s in enabled if s.name == key)


def _is_vector(operand: Operand) -> bool:
    if isinstance(operand, Wire):
        return operand.socket.type in ("VECTOR", "RGBA")
    return isinstance(operand, tuple)


class Graph:
    """A geometry or shader node tree under construction."""

    def __init__(self, tree: NodeTree, owner: str = "") -> None:
        self.tree, self.owner = tree, owner
        self.given: dict[str, Wire | Image | bool | None] = {}
        """Values that `setting` returns as they are: derived ones, and all of a material's."""
        self._root = self._scope = Scope(tree)

    @contextmanager
    def step(self, label: str) -> Iterator[None]:
        """Nodes made inside go into a group with this label."""
        with self._inside(self._scope.child(label)):
            yield

    @contextmanager
    def _inside(self, scope: Scope) -> Iterator[None]:
        outer, self._scope = self._scope, scope
        yield
        self._scope = outer

    def node(
        self, kind: str, inputs: Mapping[Any, object] | None = None, **properties: object
    ) -> Wire:
        """Adds a node, with inputs by name or position, and returns its first output."""
        node = self._scope.tree.nodes.new(kind)
        for name, value in properties.items():
            setattr(node, name, value)
        for key, value in (inputs or {}).items():
            self.feed(_socket(node.inputs, key), value)
        first = next((socket for socket in node.outputs if socket.enabled), None)
        return Wire(self, self._scope, cast(NodeSocket, first))  # An output node has none.

    def feed(self, socket: NodeSocket, value: object) -> None:
        if isinstance(value, Wire):
            source = self._scope.reach(value.socket, value.scope, value.name or value.socket.name)
            self._scope.link(source, socket)
        else:
            is_spread = socket.type == "VECTOR" and not isinstance(value, tuple)
            # Only the stubs' subclasses have a default value.
            cast(Any, socket).default_value = (value,) * 3 if is_spread else value

    def input(self, key: Input[T] | str) -> Wire:
        """One of the tree's inputs. That for the object's own mesh goes by its title."""
        title = key if isinstance(key, str) else key.title
        return Wire(self, self._root, self._root.end("INPUT").outputs[title])

    def setting(self, name: str) -> Wire:
        """The tree's own input, or what the object that owns the setting publishes."""
        if name not in self.given:
            row = SETTINGS[name]
            self.given[name] = self.input(row.title) if row.owner == self.owner else self._read(row)
        wire = cast(Wire, self.given[name])
        wire.name = name.replace("_", " ").title()
        return wire

    def _read(self, row: Setting) -> Wire:
        with self._inside(self._root):
            kind = "FLOAT_VECTOR" if row.kind == "color" else "FLOAT"
            return self.first(self.part(row.owner), attributes.of_setting(row.name), kind)

    def is_open(self) -> Wire:
        """This restates `is_open` in core/settings/table.py. A material is given it."""
        if "is_open" not in self.given:
            with self._inside(self._root):
                self.given["is_open"] = self.setting("open_world") * (1 - self.is_style(SHELLS))
        return cast(Wire, self.given["is_open"])

    def unit(self) -> Wire:
        """Metres in one of the scene's units. See field/units.py. A material is given it."""
        if "unit" not in self.given:
            with self._inside(self._root):
                self.given["unit"] = 1 / self.part("turf")["Scale"].xyz()[0]
        return cast(Wire, self.given["unit"])

    def is_style(self, style: Style) -> Wire:
        return self.math("COMPARE", self.setting("style"), list(STYLES).index(style.name), 0.5)

    def math(self, operation: str, *operands: Operand) -> Wire:
        kind = "ShaderNodeVectorMath" if any(map(_is_vector, operands)) else "ShaderNodeMath"
        return self.node(kind, dict(enumerate(operands)), operation=operation, hide=True)

    def vector(self, x: Operand, y: Operand, z: Operand = 0.0) -> Wire:
        return self.node("ShaderNodeCombineXYZ", {"X": x, "Y": y, "Z": z}, hide=True)

    def mix(self, a: Operand, b: Operand, factor: Operand) -> Wire:
        kind = "VECTOR" if _is_vector(a) or _is_vector(b) else "FLOAT"
        inputs = {0: factor, "A": a, "B": b}
        return self.node("ShaderNodeMix", inputs, data_type=kind, clamp_factor=False, hide=True)

    def clamp(self, value: Wire, low: float = 0.0, high: float = 1.0) -> Wire:
        return self.node("ShaderNodeClamp", {"Value": value, "Min": low, "Max": high}, hide=True)

    def smoothstep(self, low: Operand, high: Operand, value: Wire) -> Wire:
        inputs = {"Value": value, "From Min": low, "From Max": high}
        return self.node("ShaderNodeMapRange", inputs, interpolation_type="SMOOTHSTEP", hide=True)

    def switch(
        self, kind: str, condition: Wire, false: Operand | None, true: Operand | None
    ) -> Wire:
        inputs = {"Switch": condition, "False": false, "True": true}
        given = {name: value for name, value in inputs.items() if value is not None}
        return self.node("GeometryNodeSwitch", given, input_type=kind)

    def position(self) -> Wire:
        return self.node("GeometryNodeInputPosition")

    def moved(self, geometry: Wire, position: Wire) -> Wire:
        return self.node("GeometryNodeSetPosition", {"Geometry": geometry, "Position": position})

    def transformed(self, geometry: Wire, matrix: Wire) -> Wire:
        result = self.node("GeometryNodeTransform", {"Geometry": geometry})
        compat.set_mode(result.node, "mode", "MATRIX", "Mode", "Matrix")
        self.feed(result.node.inputs["Transform"], matrix)
        return result

    def join(self, *geometries: Wire) -> Wire:
        joined = self.node("GeometryNodeJoinGeometry")
        for geometry in reversed(geometries):  # The last link made comes first.
            self.feed(joined.node.inputs[0], geometry)
        return joined

    def attribute(self, name: str | Wire, kind: str = "FLOAT") -> Wire:
        return self.node("GeometryNodeInputNamedAttribute", {"Name": name}, data_type=kind)

    def store(
        self, geometry: Wire, name: str, value: Operand, kind: str = "", domain: str = "POINT"
    ) -> Wire:
        kind = kind or ("FLOAT_VECTOR" if _is_vector(value) else "FLOAT")
        inputs = {"Geometry": geometry, "Name": name, "Value": value}
        return self.node("GeometryNodeStoreNamedAttribute", inputs, data_type=kind, domain=domain)

    def capture(self, geometry: Wire, domain: str = "POINT", **fields: Wire) -> Wire:
        """The geometry. Index the result by a field's name for its captured value."""
        result = self.node("GeometryNodeCaptureAttribute", {0: geometry}, domain=domain)
        node: Any = result.node  # The stubs allow too few types of item.
        for name, value in fields.items():
            kind = {"VALUE": "FLOAT"}.get(value.socket.type, value.socket.type)
            node.capture_items.new(kind, name)
            self.feed(node.inputs[name], value)
        return result

    def ramp(self, value: Wire, soft: Operand) -> Wire:
        """0 where the value is below zero, rising to 1 where it reaches `soft`."""
        return self.clamp(value / self.math("MAXIMUM", soft, 1e-5))

    def length(self, vector: Wire) -> Wire:
        return self.math("LENGTH", vector)

    def count(self, geometry: Wire, component: str = "MESH") -> Wire:
        """Its vertices, points or instances."""
        return self.node("GeometryNodeAttributeDomainSize", {0: geometry}, component=component)

    def only(self, geometry: Wire, selection: Wire, domain: str = "POINT") -> Wire:
        inputs = {0: geometry, "Selection": selection}
        return self.node("GeometryNodeSeparateGeometry", inputs, domain=domain)

    def at(self, geometry: Wire, value: Wire, index: Operand) -> Wire:
        """A field's value at one of a geometry's points."""
        kind = "FLOAT_VECTOR" if _is_vector(value) else "FLOAT"
        inputs = {"Geometry": geometry, "Value": value, "Index": index}
        return self.node("GeometryNodeSampleIndex", inputs, data_type=kind, hide=True)

    def repeated(
        self, times: Operand, start: Wire | None, body: Callable[[Wire, Wire], Wire]
    ) -> Wire:
        """A geometry after `body`, which also gets the turn's number, has run so many times."""
        nodes = self._scope.tree.nodes
        entry, end = (nodes.new(f"GeometryNodeRepeat{side}") for side in ("Input", "Output"))
        output = cast(GeometryNodeRepeatOutput, end)
        cast(GeometryNodeRepeatInput, entry).pair_with_output(output)
        items = output.repeat_items
        items[0].name = "Geometry"  # Blender names it in the interface's language.
        items.new("FLOAT", "Turn")  # 4.2 has no Iteration output.
        self.feed(entry.inputs["Iterations"], times)
        if start:
            self.feed(entry.inputs["Geometry"], start)
        geometry = Wire(self, self._scope, entry.outputs["Geometry"])
        self.feed(end.inputs["Geometry"], body(geometry, geometry["Turn"]))
        self.feed(end.inputs["Turn"], geometry["Turn"] + 1)
        return Wire(self, self._scope, end.outputs["Geometry"])

    def floor(self, value: Wire) -> Wire:
        return self.math("FLOOR", value)

    def modulo(self, value: Operand, divisor: Operand) -> Wire:
        """It is exact, and keeps the value's sign."""
        return self.math("MODULO", value, divisor)

    def index(self) -> Wire:
        return self.node("GeometryNodeInputIndex")

    def dot(self, a: Operand, b: Operand) -> Wire:
        return self.math("DOT_PRODUCT", a, b)

    def without(self, geometry: Wire, pattern: str) -> Wire:
        """Removes the attributes whose names match a pattern with one `*` at most."""
        result = self.node("GeometryNodeRemoveAttribute", {0: geometry, "Name": pattern})
        if "*" in pattern:
            node = result.node
            compat.set_mode(node, "pattern_mode", "WILDCARD", "Pattern Mode", "Wildcard")
        return result

    def first(self, geometry: Wire, name: str, kind: str = "FLOAT") -> Wire:
        """An attribute's value at the first vertex."""
        return self.at(geometry, self.attribute(name, kind), 0)

    def publish(self, geometry: Wire, *settings: str) -> Wire:
        """Stores settings on the geometry, where other objects' trees and materials find them."""
        for name in settings:
            geometry = self.store(geometry, attributes.of_setting(name), self.setting(name))
        return geometry

    def part(self, owner: Owner) -> Wire:
        """The geometry of one of the field's other objects."""
        title = LINK_TO[owner].title
        if title not in self.given:
            with self._inside(self._root):
                info = self.node("GeometryNodeObjectInfo", {0: self.input(title)}, hide=True)
            self.given[title] = Wire(self, self._root, info["Geometry"].socket, owner.title())
        return cast(Wire, self.given[title])
