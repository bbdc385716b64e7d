"""The field object's output: an outline in the viewport, and instances in a render."""

from ...core.attributes import (
    BENT,
    BURN,
    KEEP,
    MAP,
    PUSH,
    RANK,
    ROTATION,
    SCALE,
    SEED,
    SIZE,
    TINT,
    WIDTH,
)
from . import (
    camera_nodes,
    color_nodes,
    disruption_nodes,
    patch_nodes,
    pose_nodes,
    shape_nodes,
    shell_nodes,
    turf_shading,
    wind_nodes,
)
from .graph import Graph, Wire

BAKE = "Bake"
"""With this input on, the output is the posed roots and the bent copies, for exports to read."""


AS_STORED = "As Stored"
"""With this input on, an open world takes its roots object's points as they are."""


def field(g: Graph) -> Wire:
    g.given |= color_nodes.derived(g) | wind_nodes.clock(g) | {"unit": g.unit()}
    with g.step("The live display needs no blades"):
        is_live = (
            g.node("GeometryNodeIsViewport") * (g.setting("display") < 0.5) * (1 - g.input(BAKE))
        )
        # Blender runs loops even behind a switch that is off, so they must get nothing to work on.
        every, blade = (
            g.switch("GEOMETRY", is_live, g.part(name), None) for name in ("roots", "blade")
        )
        turf = g.switch("GEOMETRY", (1 - is_live) * g.is_style("shells"), None, g.part("turf"))
        is_open, patch = g.is_open() * (1 - g.input(AS_STORED)), every
    grown = patch_nodes.roots(g, g.switch("GEOMETRY", is_open, None, patch), g.input(BAKE))
    every = g.switch("GEOMETRY", is_open, every, grown)
    pose = pose_nodes.pose(
        g, g.switch("GEOMETRY", g.input(BAKE), camera_nodes.seen(g, every), every)
    )
    index, rotation, size = shape_nodes.nearest_copy(g, pose)
    roots, copies = pose.roots, shape_nodes.copies(g, blade)
    with g.step("Pose every root, in one pass"):
        captured = {
            ROTATION: rotation,
            SIZE: size,
            BURN: pose.burn,
            BENT: index,
            KEEP: pose.keep,
            TINT: pose.tint,
        }
        posed = g.capture(roots, "POINT", **captured)
        colored = g.store(g.store(posed, KEEP, posed[KEEP]), TINT, posed[TINT])
        colored = g.store(colored, BURN, posed[BURN])
    with g.step("For exports"):
        baked = disruption_nodes.with_burning(g, colored, posed[BURN])
        baked = g.store(baked, ROTATION, posed[ROTATION], "QUATERNION")
        baked = g.join(g.store(g.store(baked, SIZE, posed[SIZE]), BENT, posed[BENT]), copies)
    with g.step("For renders"):
        for name in (RANK, SEED, SCALE, MAP, PUSH):
            colored = g.without(colored, name)
        inputs = {
            "Points": colored,
            "Instance": copies,
            "Pick Instance": True,
            "Instance Index": posed[BENT],
            "Rotation": posed[ROTATION],
            "Scale": g.vector(1 + g.attribute(WIDTH), 1, 1) * posed[SIZE],
        }
        instances = g.node("GeometryNodeInstanceOnPoints", inputs)
    ground = shell_nodes.ground(g, turf)
    grass = g.switch("GEOMETRY", g.is_style("shells"), instances, shell_nodes.layers(g, ground))
    rootless = g.is_style("shells") * (g.count(g.part("roots")) < 1)  # Unless they are probes.
    baked = g.switch("GEOMETRY", rootless, baked, shell_nodes.baked(g, ground))
    rendered, outline = g.join(grass, _tint(g, g.part("roots"))), g.part("outline")
    with g.step("Stay on the ground when this object moves"):
        shown = g.switch("GEOMETRY", is_live, rendered, outline)
        return g.switch("GEOMETRY", g.input(BAKE), _in_local_space(g, shown), baked)


def _in_local_space(g: Graph, geometry: Wire) -> Wire:
    own = g.node("GeometryNodeObjectInfo", {"Object": g.node("GeometryNodeSelfObject")})
    inverse = g.node("FunctionNodeInvertMatrix", {0: own["Transform"]})
    to_units = g.node("FunctionNodeCombineTransform", {"Scale": 1 / g.unit()})
    return g.transformed(geometry, g.node("FunctionNodeMatrixMultiply", {0: inverse, 1: to_units}))


def _tint(g: Graph, roots: Wire) -> Wire:
    with g.step("Ground tint, just above the ground"):
        turf = g.moved(g.part("turf"), g.position() + g.node("GeometryNodeInputNormal") * 0.003)
        turf = g.node("GeometryNodeSetMaterial", {0: turf, "Material": g.input("Turf Material")})
        grown = g.node("GeometryNodeAttributeDomainSize", {0: roots}) + g.is_style("shells")
        shown = g.setting("ground_tint") * grown > 0
        return g.switch("GEOMETRY", shown, None, turf_shading.BUNDLE.stored(g, turf))
