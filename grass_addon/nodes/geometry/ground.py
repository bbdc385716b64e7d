"""The ground surface: triangles in world space. Roots scatter on it, and it takes the tint."""

import math

from ...core.constants import GUTTER, WALLS
from ...core.geometry.attributes import (
    AREA,
    EXTRUSION_NORMAL,
    FACING,
    FLIPPED,
    GROUND,
    MAP,
    SOIL_UV,
)
from ...core.settings.inputs import GROUND_LOST, GROUNDS_IN_USE, MAP_FRAME, MAP_STUCK
from ...core.settings.styles import SHELLS
from ..builder.graph import Graph, Wire
from .triangles import triangulated

_LEVEL = 0.05
"""A normal whose Z is within this of 0 is that of a wall."""


def collection_instances(g: Graph, collection: Wire) -> Wire:
    """One instance for each object."""
    inputs = {"Collection": collection, "Separate Children": True}
    return g.node("GeometryNodeCollectionInfo", inputs, transform_space="RELATIVE")


def realized(g: Graph, instances: Wire) -> Wire:
    """As a mesh of its own, which a spare vertex in first place forces.

    Else it has the first mesh's caches: on 5.2 its edit mesh, which hides our attributes, and on
    5.3 a search tree that may point at freed memory.
    """
    spare = g.capture(g.node("GeometryNodeMeshLine", {"Count": 1}), is_spare=g.index() + 1)
    spares = g.node("GeometryNodeGeometryToInstance", {0: spare})
    mesh = g.node("GeometryNodeRealizeInstances", {0: g.join(spares, instances)})
    mesh = g.node("GeometryNodeSeparateComponents", {0: mesh})["Mesh"]
    return g.node("GeometryNodeDeleteGeometry", {0: mesh, "Selection": spare["is_spare"]})


def _map_coordinate(g: Graph, mesh: Wire, placement: Wire) -> Wire:
    with g.step("Maps span the ground's bounds. Once painted, they stick to the ground"):
        box = g.node("GeometryNodeBoundBox", {0: mesh})
        loose = (g.position() - box["Min"]) / (box["Max"] - box["Min"])
        inverse = g.node("FunctionNodeInvertMatrix", {0: placement})
        local = g.node("FunctionNodeTransformPoint", {0: g.position(), 1: inverse})
        stuck = g.vector(*(g.dot(local, g.input(row)) for row in MAP_FRAME[:3])) + g.input(
            MAP_FRAME[3]
        )
        x, y, z = g.switch("VECTOR", g.input(MAP_STUCK), loose, stuck).xyz()
    with g.step("For walls, the six sides of a box lie three across and two up"):
        inputs = {"Value": g.node("GeometryNodeInputNormal")}
        normal = g.node(
            "GeometryNodeFieldOnDomain", inputs, domain="FACE", data_type="FLOAT_VECTOR"
        )
        turned = g.node("FunctionNodeTransformDirection", {0: normal, 1: inverse})
        stuck = g.vector(
            *(g.dot(turned, g.math("NORMALIZE", g.input(row))) for row in MAP_FRAME[:3])
        )
        facing = g.switch("VECTOR", g.input(MAP_STUCK), normal, stuck)
        a, b, c = g.math("ABSOLUTE", facing).xyz()
        axis = g.mix((0.0, 0.0, 1.0), g.vector(a > b, 1 - (a > b)), c < g.math("MAXIMUM", a, b))
        on_x, on_y, on_z = axis.xyz()
        side = g.vector(g.mix(x, y, on_x), g.mix(z, y, on_z)) * (1 - 2 * GUTTER) + GUTTER
        boxed = (side + g.vector(on_x + 2 * on_y, g.dot(facing, axis) < 0)) / (3.0, 2.0, 1.0)
        layout = g.setting("map_layout")
        walls = (layout > 1.5) + (layout < 0.5) * (g.setting("slope_limit") > WALLS)
        return g.switch("VECTOR", walls * (1 - g.is_open()), g.vector(x, y), boxed)


def _with_diagnostics(g: Graph, mesh: Wire) -> Wire:
    with g.step("Signs of flipped normals"):
        normal = g.node("GeometryNodeInputNormal")

        def statistic(value: Wire, domain: str, name: str) -> Wire:
            inputs = {"Geometry": mesh, "Attribute": value}
            return g.node("GeometryNodeAttributeStatistic", inputs, domain=domain)[name]

        highest, lowest = (statistic(normal.xyz()[2], "FACE", name) for name in ("Max", "Min"))
        # Two faces that agree run along their edge in opposite ways, which add up to nothing.
        start = g.node("GeometryNodeVertexOfCorner")
        following = g.node("GeometryNodeOffsetCornerInFace", {"Offset": 1})
        way = (start < g.node("GeometryNodeVertexOfCorner", {0: following})) - 0.5
        ends = g.node(
            "GeometryNodeAccumulateField",
            {"Value": way, "Group ID": g.node("GeometryNodeEdgesOfCorner")},
            domain="CORNER",
            data_type="FLOAT",
        )
        at_odds = statistic(g.math("ABSOLUTE", ends["Total"]), "CORNER", "Max") > 0.75
        # A closed shape that is inside out has a volume below zero.
        area = g.node("GeometryNodeInputMeshFaceArea")
        centre = g.first(mesh, "position", "FLOAT_VECTOR")
        volume = statistic(g.dot(normal, g.position() - centre) * area, "FACE", "Sum")
        is_closed = statistic(g.node("GeometryNodeInputMeshEdgeNeighbors"), "EDGE", "Min") > 1
        flipped = g.switch("FLOAT", lowest < -_LEVEL, 0.0, at_odds + is_closed * (volume < -1e-6))
        return g.store(g.store(mesh, FACING, highest), FLIPPED, flipped)


def has_several_grounds(g: Graph, surface: Wire) -> Wire:
    last = g.at(surface, g.attribute(GROUND), g.count(surface) - 1)
    return last + g.first(surface, GROUND) > 0.5


def _with_flips(g: Graph, mesh: Wire, is_mirrored: Wire) -> Wire:
    """The mesh, with "is_flipped" for each face that must be turned over."""
    with g.step("A mirrored ground is inside out, and one that faces only down is upside down"):
        bare = g.without(mesh, "custom_normal")  # The scatter goes by the faces' own normals.
        inputs = {"Geometry": bare, "Value": g.node("GeometryNodeInputNormal").xyz()[2]}
        rise = g.node(
            "GeometryNodeSampleIndex",
            inputs | {"Index": g.index()},
            data_type="FLOAT",
            domain="FACE",
        ) * (1 - 2 * is_mirrored)

        def area(selection: Wire) -> Wire:
            value = g.node("GeometryNodeInputMeshFaceArea") * selection
            inputs = {"Value": value, "Group ID": g.attribute(GROUND)}
            return g.node("GeometryNodeAccumulateField", inputs, domain="FACE")["Total"]

        # A slope limit over 90° asks for grass on ceilings.
        is_down = (area(rise > _LEVEL) < area(rise < -_LEVEL) * 1e-3) * (
            g.setting("slope_limit") < math.pi / 2 + 1e-3
        )
        mesh = g.capture(mesh, "FACE", is_down=is_down)
        inputs = {"Geometry": mesh, "Attribute": mesh["is_down"]}
        any_down = g.node("GeometryNodeAttributeStatistic", inputs, domain="FACE")["Max"]
        is_flipped = g.math("ABSOLUTE", mesh["is_down"] - is_mirrored)
        mesh = g.switch("GEOMETRY", any_down, mesh, g.without(mesh, "custom_normal"))
        return g.capture(mesh, "FACE", is_flipped=is_flipped)


def _without_copies(g: Graph, mesh: Wire) -> Wire:
    """The scatter sees to grounds that only overlap. The tint and the shells need this."""
    with g.step("Leave out the triangles that an earlier ground has too"):
        centres = g.node("GeometryNodeMeshToPoints", {0: mesh}, mode="FACES")
        twin = g.node("GeometryNodeSampleNearest", {0: centres})
        side = g.dot(g.node("GeometryNodeInputNormal"), (0.3, 0.2, 1.0)) > 0

        def earlier(value: Wire | float) -> Wire:
            inputs = {"Value": value, "Group ID": twin * 2 + side}
            return g.node("GeometryNodeAccumulateField", inputs, domain="FACE")["Trailing"]

        is_later = g.attribute(GROUND) * earlier(1.0) > earlier(g.attribute(GROUND)) + 0.5
        inputs = {0: mesh, "Selection": is_later}
        single = g.node("GeometryNodeDeleteGeometry", inputs, domain="FACE")
        return g.switch("GEOMETRY", has_several_grounds(g, mesh), mesh, single)


def ground_surface(g: Graph) -> Wire:
    with g.step("The grounds, in world space"):
        inputs = {"Object": g.setting("ground"), "As Instance": True}
        ground = g.node("GeometryNodeObjectInfo", inputs, transform_space="RELATIVE")
        several = collection_instances(g, g.input(GROUNDS_IN_USE))
        alone = g.switch("GEOMETRY", g.input(GROUND_LOST), ground["Geometry"], None)
        grounds = g.switch("GEOMETRY", g.count(several, "INSTANCES") > 0, alone, several)
        grounds = g.store(grounds, GROUND, g.index(), domain="INSTANCE")
        x, y, z = g.node("GeometryNodeInputInstanceScale").xyz()
        grounds = g.capture(grounds, "INSTANCE", mirrored=x * y * z < 0)
        mesh = realized(g, grounds)
        inputs = {"Geometry": grounds, "Attribute": g.math("ABSOLUTE", x * y * z)}
        least = g.node("GeometryNodeAttributeStatistic", inputs, domain="INSTANCE")["Min"]
        # A scale of zero leaves nothing of custom normals.
        mesh = g.switch("GEOMETRY", least > 0, g.without(mesh, "custom_normal"), mesh)
    mesh = _with_flips(g, mesh, grounds["mirrored"])
    mesh = triangulated(g, mesh, mesh["is_flipped"])
    mesh = _without_copies(g, mesh)
    with g.step("Area, for the blade limit"):
        inputs = {"Geometry": mesh, "Attribute": g.node("GeometryNodeInputMeshFaceArea")}
        area = g.node("GeometryNodeAttributeStatistic", inputs, domain="FACE")["Sum"]
        mesh = g.store(mesh, AREA, area)
    mesh = _with_diagnostics(g, mesh)
    spot = _map_coordinate(g, mesh, ground["Transform"])
    with g.step("Coordinates for the field's images, and for the ground's"):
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
        extrusion_normal = g.node("GeometryNodeSampleIndex", inputs, data_type="FLOAT_VECTOR")
        mesh = g.switch(
            "GEOMETRY", g.is_style(SHELLS), mesh, g.store(mesh, EXTRUSION_NORMAL, extrusion_normal)
        )
        return g.publish(mesh, "slope_limit", "use_ground_color", "ground_color")
