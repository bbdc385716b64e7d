"""The turf: the ground as triangles in world space. Roots scatter on it, and it takes the tint."""

import math

from ..core.attributes import AREA, MAP, SOIL_UV, SWELL
from ..core.constants import SLOPE_FADE
from . import versions
from .graph import Graph, Operand, Wire


def slope_mask(g: Graph, normal: Wire, limit: Operand) -> Wire:
    """1 on gentle ground, falling to 0 at the limit. shaders/surface.glsl restates it."""
    slope = g.math("ARCCOSINE", g.clamp(normal.xyz()[2], -1, 1))
    # Level ground at a limit of 0°, and ceilings at 180°, are still inside.
    fade = g.math(
        "MINIMUM", g.math("MINIMUM", limit, g.math("SUBTRACT", math.pi, limit)), SLOPE_FADE
    )
    return g.clamp((limit - slope + 0.002) / (fade + 0.001))


def turf(g: Graph) -> Wire:
    with g.step("The ground, in world space"):
        inputs = {"Object": g.setting("ground")}
        info = g.node("GeometryNodeObjectInfo", inputs, transform_space="RELATIVE")
        mesh = g.node("GeometryNodeRealizeInstances", {0: info["Geometry"]})
        mesh = g.node("GeometryNodeSeparateComponents", {0: mesh})["Mesh"]
    with g.step("The triangles that the viewport draws"):
        mesh = g.node("GeometryNodeTriangulate", {"Mesh": mesh})
        versions.set_mode(mesh.socket.node, "quad_method", "FIXED", "Quad Method", "Fixed")
        versions.set_mode(mesh.socket.node, "ngon_method", "CLIP", "N-gon Method", "Clip")
    with g.step("A mirrored ground is inside out"):
        x, y, z = info["Scale"].xyz()
        mesh = g.node("GeometryNodeFlipFaces", {"Mesh": mesh, "Selection": x * y * z < 0})
    with g.step("Area, for the blade limit"):
        inputs = {"Geometry": mesh, "Attribute": g.node("GeometryNodeInputMeshFaceArea")}
        area = g.node("GeometryNodeAttributeStatistic", inputs, domain="FACE")["Sum"]
        mesh = g.store(mesh, AREA, area)
    with g.step("Coordinates for the field's images, and for the ground's"):
        box = g.node("GeometryNodeBoundBox", {0: mesh})
        spot = (g.position() - box["Min"]) / (box["Max"] - box["Min"])
        uv = g.attribute(g.setting("ground_uv"), "FLOAT_VECTOR")
        mesh = g.store(
            g.store(mesh, MAP, spot, "FLOAT2", "CORNER"), SOIL_UV, uv, "FLOAT2", "CORNER"
        )
    with g.step("Shells rise along normals that agree across hard edges"):
        welded = g.node("GeometryNodeMergeByDistance", {0: mesh, "Distance": 1e-4})
        inputs = {
            "Geometry": welded,
            "Value": g.node("GeometryNodeInputNormal"),
            "Index": g.node("GeometryNodeSampleNearest", {0: welded}),
        }
        swell = g.node("GeometryNodeSampleIndex", inputs, data_type="FLOAT_VECTOR")
        mesh = g.switch("GEOMETRY", g.is_style("shells"), mesh, g.store(mesh, SWELL, swell))
        return g.publish(mesh, "slope_limit", "use_ground_color", "ground_color")
