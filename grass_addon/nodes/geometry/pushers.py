"""Pushers as balls, and their recorded trails."""

from ...core.constants import MOST_PUSHERS
from ...core.geometry.attributes import LEVEL, PUSH, RADIUS, ROLE, SECONDS
from ...core.settings.inputs import PUSHERS_IN_USE
from ..builder.graph import Graph, Wire
from ..look.disruption import trail_push
from .ground import collection_instances

RECORDING = "Recording"
"""The geometry input: the object's own mesh, with one vertex for each trail sample."""
_NUMBER = "grass_number"
_FLAT = (1.0, 1.0, 0.0)
_MOST_TEXELS = 512


def pusher_points(g: Graph) -> Wire:
    """Vertices for the pushers, the trail samples that show now, and a grid of their push."""
    balls = _balls(g)
    with g.step("The trail samples that have not yet recovered"):
        age = g.node("GeometryNodeInputSceneTime")["Seconds"] - g.attribute(SECONDS)
        recovery = g.setting("trail_seconds")
        samples = g.only(g.input(RECORDING), (age > 0) * (age < recovery) * (g.count(balls) > 0))
        samples = g.store(samples, PUSH, g.vector(1 - g.smoothstep(0.3, 1, age / recovery), 0))
        samples = g.store(g.store(samples, LEVEL, g.position().xyz()[2]), ROLE, 1.0)
        samples = g.moved(samples, g.position() * _FLAT)
    with g.step("A grid over them, which the viewport takes as a texture"):
        inputs = {"Geometry": samples, "Attribute": g.attribute(RADIUS)}
        radii = g.node("GeometryNodeAttributeStatistic", inputs)
        box = g.node("GeometryNodeBoundBox", {0: samples})
        width, depth, _ = (box["Max"] - box["Min"] + radii["Max"] * 3).xyz()
        across, up = (g.clamp(side * 10 / radii["Min"], 2, _MOST_TEXELS) for side in (width, depth))
        inputs = {"Size X": width, "Size Y": depth, "Vertices X": across, "Vertices Y": up}
        grid = g.moved(
            g.node("GeometryNodeMeshGrid", inputs), g.position() + (box["Max"] + box["Min"]) / 2
        )
        grid = g.node("GeometryNodeDeleteGeometry", {0: grid}, mode="EDGE_FACE")
        for name, value in zip((PUSH, LEVEL, RADIUS), trail_push(g, samples), strict=True):
            grid = g.store(grid, name, value)
        grid = g.switch("GEOMETRY", g.count(samples) > 0, None, g.store(grid, ROLE, 2.0))
        return g.publish(g.join(balls, samples, grid), "push_strength")


def _balls(g: Graph) -> Wire:
    with g.step("Each pusher is a ball that fits its bounds. An empty's radius is its scale"):
        index = g.index()
        objects = g.only(
            collection_instances(g, g.input(PUSHERS_IN_USE)), index < MOST_PUSHERS, "INSTANCE"
        )
        scale = g.length(g.node("GeometryNodeInputInstanceScale")) / 3**0.5
        # In 4.3 a captured attribute would not pass the Bounding Box node.
        objects = g.store(
            g.store(objects, _NUMBER, index, domain="INSTANCE"), RADIUS, scale, domain="INSTANCE"
        )
        boxes = g.node(
            "GeometryNodeRealizeInstances", {0: g.node("GeometryNodeBoundBox", {0: objects})}
        )
        ends = g.node("GeometryNodeInputMeshEdgeVertices")
        boxes = g.capture(boxes, "EDGE", side=g.length(ends["Position 1"] - ends["Position 2"]))
        edges = g.node("GeometryNodeMeshToPoints", {0: boxes}, mode="EDGES")
        points = g.join(
            g.node("GeometryNodeInstancesToPoints", {0: objects}), g.store(edges, ROLE, 1.0)
        )

        def total(value: Wire, kind: str = "FLOAT") -> Wire:
            inputs = {"Value": value, "Group ID": g.attribute(_NUMBER)}
            return g.node("GeometryNodeAccumulateField", inputs, data_type=kind)["Total"]

        is_edge = g.attribute(ROLE)
        count = total(is_edge)
        radius = g.mix(g.attribute(RADIUS), total(boxes["side"]) / count / 2, count > 0)
        centre = g.mix(
            g.position(), total(g.position() * is_edge, "FLOAT_VECTOR") / count, count > 0
        )
        points = g.moved(g.store(points, RADIUS, g.math("MAXIMUM", radius, 1e-3)), centre)
        return g.node("GeometryNodePointsToVertices", {0: points, "Selection": 1 - is_edge})


def divided_near_pushers(g: Graph, mesh: Wire) -> Wire:
    """The triangles near pushers and trails, divided until their vertices can show them."""
    with g.step("Divide the ground near pushers"):
        near = g.only(g.part("pushers"), g.attribute(ROLE) < 1.5)

        def divide(mesh: Wire, _turn: Wire) -> Wire:
            nearest = g.node("GeometryNodeSampleNearest", {0: near})
            radius = g.at(near, g.attribute(RADIUS), nearest)
            away = g.length((g.at(near, g.position(), nearest) - g.position()) * _FLAT)
            side = g.node("GeometryNodeInputMeshFaceArea") ** 0.5
            coarse = g.only(mesh, (side > radius / 4) * (away < radius * 2 + side * 1.5), "FACE")
            return g.join(g.node("GeometryNodeSubdivideMesh", {0: coarse}), coarse["Inverted"])

        return g.repeated(12 * (g.count(near) * g.count(mesh) > 0), mesh, divide)
