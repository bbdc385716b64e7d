"""What the viewport shows of the field object itself."""

from ..builder.graph import Graph, Wire


def outline_mesh(g: Graph) -> Wire:
    """It has an object of its own, so that a new frame does not compute it again."""
    with g.step("Outline, to click and to frame: the ground's border, or else its box"):
        inner = g.node("GeometryNodeInputMeshEdgeNeighbors") > 1
        inputs = {0: g.part("turf"), "Selection": inner}
        border = g.node("GeometryNodeDeleteGeometry", inputs, domain="EDGE")
        closed = g.node("GeometryNodeAttributeDomainSize", {0: border}) < 1
        shape = g.switch("GEOMETRY", closed, border, g.node("GeometryNodeBoundBox", {0: inputs[0]}))
        return g.node("GeometryNodeDeleteGeometry", {0: shape}, domain="FACE", mode="ONLY_FACE")
