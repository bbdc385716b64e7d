"""Makes the ground's triangles the same in every Blender, so that the same blades grow on them.

The scatter's random numbers follow a triangle's place in the mesh, and the order of its corners.
Blender 4.4 changed both. A tree must work in any version, so it tries which it is running in.
"""

from ...blender import compat
from ...core.geometry.attributes import FIRST_CORNER
from ..builder.graph import Graph, Wire


def _triangulate(g: Graph, mesh: Wire) -> Wire:
    mesh = g.node("GeometryNodeTriangulate", {"Mesh": mesh})
    compat.set_mode(mesh.node, "quad_method", "FIXED", "Quad Method", "Fixed")
    compat.set_mode(mesh.node, "ngon_method", "CLIP", "N-gon Method", "Clip")
    return mesh


def triangulated(g: Graph, mesh: Wire, is_flipped: Wire) -> Wire:
    """With the faces that `is_flipped` selects turned over."""
    with g.step("The triangles that the viewport draws"):
        square = g.node("GeometryNodeMeshGrid", {"Vertices X": 2, "Vertices Y": 2})
        inputs = {
            "Geometry": _triangulate(g, square),
            "Value": g.node("GeometryNodeVertexOfCorner"),
        }
        first = g.node("GeometryNodeSampleIndex", inputs, data_type="INT", domain="CORNER")
        counts = g.count(mesh)
        is_old = (first < 0.5) * (counts["Face Corner Count"] > counts["Face Count"] * 3)
        plain = _triangulate(g, mesh)
    with g.step("Before 4.4, in today's order: those of n-gons, of quads, and then the rest"):
        corners = g.node("GeometryNodeInputMeshFaceNeighbors") * 1
        faces = g.capture(mesh, "FACE", face=g.index() * 1, corners=corners)
        is_last = g.index() < counts["Face Count"]  # A face's last triangle keeps its place.
        is_quad = g.math("COMPARE", faces["corners"], 4, 0.5)
        first_corner = is_quad * (1 - is_last) * (2 - is_flipped)
        inputs = {
            "Geometry": g.store(_triangulate(g, faces), FIRST_CORNER, first_corner, domain="FACE"),
            "Group ID": (faces["corners"] < 4.5) + (faces["corners"] < 3.5),
            "Sort Weight": faces["face"] + is_last * 0.5,
        }
        ordered = g.node("GeometryNodeSortElements", inputs, domain="FACE")
        mesh = g.switch("GEOMETRY", is_old, plain, ordered)
        return g.node("GeometryNodeFlipFaces", {"Mesh": mesh, "Selection": is_flipped})


def with_todays_corners(g: Graph, mesh: Wire, **fields: Wire) -> Wire:
    """Loose triangles that start at FIRST_CORNER, which no node can do to a joined mesh.

    Index the result by a field's name for its value.
    """
    with g.step("Before 4.4, start each triangle at the corner that later versions do"):
        corner = g.modulo(g.index(), 3)
        source = g.index() - corner + g.modulo(corner + g.attribute(FIRST_CORNER), 3)
        turned = g.capture(mesh, "CORNER", source=source)

        def read(value: Wire) -> Wire:
            kind = "FLOAT_VECTOR" if value.socket.type == "VECTOR" else "FLOAT"
            inputs = {"Geometry": mesh, "Value": value, "Index": turned["source"]}
            return g.node("GeometryNodeSampleIndex", inputs, data_type=kind, domain="CORNER")

        loose = g.node("GeometryNodeDuplicateElements", {0: g.without(turned, "*")}, domain="FACE")
        loose = g.moved(loose, read(g.position()))
        return g.capture(loose, "POINT", **{name: read(value) for name, value in fields.items()})
