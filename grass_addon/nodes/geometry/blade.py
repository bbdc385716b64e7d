"""The blade, and the cylinder that its Data Transfer modifier takes normals from."""

import math

from ...core.constants import KNEE
from ...core.geometry.attributes import H
from ...core.settings.styles import CARDS
from ..builder.graph import Graph, Operand, Wire

OWN_PLANTS = "Own Plants"
"""The geometry input: the object's own mesh, which field/sync/plants.py fills."""
_ROUNDEST = 2 * math.atan(0.03 / 0.04)
"""The angle of the edges' normals at full roundness. Half of it gives (±0.6, -0.8, 0)."""


def cylinder_mesh(g: Graph) -> Wire:
    """It stands just behind the blade. It owns the width, since its radius follows from that."""
    with g.step("Radius for the angle of the normals at the blade's edges"):
        angle = g.math("MAXIMUM", g.setting("blade_roundness") * _ROUNDEST, 0.01)
        radius = g.setting("blade_width") / (2 * g.math("TANGENT", angle))
    with g.step("Cylinder"):
        size = {"Vertices": 256, "Radius": radius, "Depth": 1.2}
        mesh = g.node("GeometryNodeMeshCylinder", size, fill_type="NONE")
        mesh = g.moved(mesh, g.position() + g.vector(0, radius, 0.5))
    with g.step("For cards, an arc behind each"):
        across, along, _ = g.position().xyz()
        radius = g.setting("card_width") / (2 * g.math("SINE", angle / 2))
        sine, cosine = (g.math(name, across * angle) for name in ("SINE", "COSINE"))
        arc = g.vector(radius * sine, radius * (1 - cosine), along * 1.2 + 0.5)
        arcs = _crossed(g, g.moved(_grid(g, 33, 2), arc))
        mesh = g.switch("GEOMETRY", g.is_style(CARDS), mesh, arcs)
        mesh = g.node("GeometryNodeSetShadeSmooth", {0: mesh})
        return g.publish(mesh, "blade_width", "card_width", "card_count")


def _grid(g: Graph, columns: Operand, rows: Operand) -> Wire:
    inputs = {"Size X": 1, "Size Y": 1, "Vertices X": columns, "Vertices Y": rows}
    return g.node("GeometryNodeMeshGrid", inputs)


def _crossed(g: Graph, mesh: Wire) -> Wire:
    count = g.setting("card_count")
    inputs = {
        "Points": g.node("GeometryNodePoints", {"Count": count}),
        "Instance": mesh,
        "Rotation": g.vector(0, 0, g.index() * math.pi / count),
    }
    return g.node(
        "GeometryNodeRealizeInstances", {0: g.node("GeometryNodeInstanceOnPoints", inputs)}
    )


def _mapped(g: Graph, mesh: Wire, width: Wire) -> Wire:
    """From a mesh one unit wide: UVs from 0 to 1, and then its width."""
    x, _, z = g.position().xyz()
    mesh = g.store(g.store(mesh, "UVMap", g.vector(x + 0.5, z), "FLOAT2", "CORNER"), H, z)
    return g.moved(mesh, g.position() * g.vector(width, 1, 1))


def blade_mesh(g: Graph) -> Wire:
    """One unit high with its root at the origin. It faces -Y, and bends toward +Y."""
    with g.step("Strip"):
        strip = _grid(g, 2, g.setting("blade_segments") + 1)
        across, along, _ = g.position().xyz()
        h = along + 0.5
    with g.step("Taper to a tip"):
        profile = 1 - h ** (1 / g.setting("blade_taper"))
        strip = g.moved(strip, g.vector(across * profile, 0, h))
        strip = g.node("GeometryNodeMergeByDistance", {"Geometry": strip, "Distance": 1e-4})
        strip = _mapped(g, strip, g.setting("blade_width"))
    with g.step("Or crossed cards, each with a knee"):
        card = g.moved(_grid(g, 2, 3), g.vector(across, 0, h ** math.log(KNEE, 0.5)))
        cards = _crossed(g, _mapped(g, card, g.setting("card_width")))
        plant = g.switch("GEOMETRY", g.is_style(CARDS), strip, cards)
        plant = g.node("GeometryNodeSetShadeSmooth", {0: plant})
        return g.switch("GEOMETRY", g.count(g.input(OWN_PLANTS)) > 0, plant, g.input(OWN_PLANTS))
