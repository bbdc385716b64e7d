"""The field object's output: an outline in the viewport, and instances in a render."""

from ..core.attributes import BENT, KEEP, RANK, ROTATION, SCALE, SEED, SIZE, TINT
from . import material, pose_nodes, shape_nodes
from .graph import Graph, Wire

BAKE = "Bake"
"""With this input on, the output is the posed roots and the bent copies, for exports to read."""


def field(g: Graph) -> Wire:
    pose = pose_nodes.pose(g)
    index, rotation = shape_nodes.nearest_copy(g, pose.bend, pose.rotation)
    with g.frame("Roots and blade"):
        roots, blade = g.part("Roots"), g.part("Blade")
    copies = shape_nodes.bent_copies(g, shape_nodes.surfaced(g, blade))
    with g.frame("Pose every root, in one pass"):
        posed = g.node("GeometryNodeCaptureAttribute", {0: roots})
        captured = {
            ROTATION: ("ROTATION", rotation),
            SIZE: ("FLOAT", pose.size),
            BENT: ("FLOAT", index),
            KEEP: ("FLOAT", pose.keep),
            TINT: ("VECTOR", pose.tint),
        }
        for name, (kind, value) in captured.items():
            posed.socket.node.capture_items.new(kind, name)
            g.feed(posed.socket.node.inputs[name], value)
        colored = g.store(g.store(posed, KEEP, posed[KEEP]), TINT, posed[TINT])
    with g.frame("For exports"):
        baked = g.store(colored, ROTATION, posed[ROTATION], "QUATERNION")
        baked = g.join(g.store(g.store(baked, SIZE, posed[SIZE]), BENT, posed[BENT]), copies)
    with g.frame("For renders"):
        for name in (RANK, SEED, SCALE):
            colored = g.without(colored, name)
        inputs = {
            "Points": colored,
            "Instance": copies,
            "Pick Instance": True,
            "Instance Index": posed[BENT],
            "Rotation": posed[ROTATION],
            "Scale": posed[SIZE],
        }
        instances = g.node("GeometryNodeInstanceOnPoints", inputs)
    rendered, outline = g.join(instances, _tint(g, roots)), g.part("Outline")
    with g.frame("Stay on the ground when this object moves"):
        shown = g.switch("GEOMETRY", g.node("GeometryNodeIsViewport"), rendered, outline)
        return g.switch("GEOMETRY", g.input(BAKE), _in_local_space(g, shown), baked)


def _in_local_space(g: Graph, geometry: Wire) -> Wire:
    own = g.node("GeometryNodeObjectInfo", {"Object": g.node("GeometryNodeSelfObject")})
    inverse = g.node("FunctionNodeInvertMatrix", {0: own["Transform"]})
    return g.transformed(geometry, inverse)


def _tint(g: Graph, roots: Wire) -> Wire:
    with g.frame("Ground tint, just above the ground"):
        turf = g.publish(g.part("Turf"), *material.TURF_SETTINGS)
        turf = g.moved(turf, g.position() + g.node("GeometryNodeInputNormal") * 0.003)
        turf = g.node("GeometryNodeSetMaterial", {0: turf, "Material": material.turf()})
        blades = g.node("GeometryNodeAttributeDomainSize", {0: roots})
        return g.switch("GEOMETRY", g.setting("ground_tint") * blades > 0, None, turf)
