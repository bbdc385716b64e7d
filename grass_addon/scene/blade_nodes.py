"""The blade, and the cylinder that its Data Transfer modifier takes normals from."""

import math

from ..core.attributes import H
from .graph import Graph, Wire

_ROUNDEST = 2 * math.atan(0.03 / 0.04)
"""The angle of the edges' normals at full roundness. Half of it gives (±0.6, -0.8, 0)."""


def cylinder(g: Graph) -> Wire:
    """It stands just behind the blade. It owns the width, since its radius follows from that."""
    with g.frame("Radius for the angle of the normals at the blade's edges"):
        angle = g.math("MAXIMUM", g.setting("blade_roundness") * _ROUNDEST, 0.01)
        radius = g.setting("blade_width") / (2 * g.math("TANGENT", angle))
    with g.frame("Cylinder"):
        size = {"Vertices": 256, "Radius": radius, "Depth": 1.2}
        mesh = g.node("GeometryNodeMeshCylinder", size, fill_type="NONE")
        mesh = g.moved(mesh, g.position() + g.vector(0, radius, 0.5))
        return g.publish(g.node("GeometryNodeSetShadeSmooth", {0: mesh}), "blade_width")


def blade(g: Graph) -> Wire:
    """One unit high with its root at the origin. It faces -Y, and bends toward +Y."""
    with g.frame("Strip"):
        rows = g.setting("blade_segments") + 1
        strip = g.node(
            "GeometryNodeMeshGrid", {"Size X": 1, "Size Y": 1, "Vertices X": 2, "Vertices Y": rows}
        )
        across, along, _ = g.position().xyz()
        h = along + 0.5
    with g.frame("Taper to a tip"):
        profile = 1 - h ** (1 / g.setting("blade_taper"))
        strip = g.moved(strip, g.vector(across * profile, 0, h))
        strip = g.node("GeometryNodeMergeByDistance", {"Geometry": strip, "Distance": 1e-4})
    with g.frame("UVs from 0 to 1"):
        x, _, z = g.position().xyz()
        strip = g.store(strip, "UVMap", g.vector(x + 0.5, z), "FLOAT2", "CORNER")
        strip = g.store(strip, H, z)
    with g.frame("Width"):
        width = g.published(g.part("Cylinder"), "blade_width")
        strip = g.moved(strip, g.position() * g.vector(width, 1, 1))
        return g.node("GeometryNodeSetShadeSmooth", {0: strip})
