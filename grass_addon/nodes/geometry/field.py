"""The field object's output: an outline in the viewport, and instances in a render."""

from ...core.geometry.attributes import (
    BENT,
    BURN,
    MAP,
    PUSH,
    RAMP_SHARE,
    RANK,
    ROTATION,
    SCALE,
    SEED,
    SIZE,
    TINT,
    WIDTH,
)
from ...core.settings.inputs import AS_STORED, BAKE, TINT_MATERIAL
from ...core.settings.styles import SHELLS
from ..builder.graph import Graph, Wire
from ..look.disruption import with_burning
from ..look.open_world import open_world_roots
from ..look.pose import blade_pose
from ..look.shape import nearest_copy
from ..look.surface import derived_settings
from ..look.thinning import visible_roots
from ..look.wind import wind_clock
from ..materials.ground_tint import TINT_ATTRIBUTES
from .plant_copies import bent_copies
from .shells import shell_ground, shell_layers, shells_for_export


def field_geometry(g: Graph) -> Wire:
    g.given |= derived_settings(g) | wind_clock(g) | {"unit": g.unit()}
    with g.step("The live display needs no blades"):
        is_live = (
            g.node("GeometryNodeIsViewport") * (g.setting("display") < 0.5) * (1 - g.input(BAKE))
        )
        # Blender runs loops even behind a switch that is off, so they must get nothing to work on.
        every, blade = (
            g.switch("GEOMETRY", is_live, g.part(name), None) for name in ("roots", "blade")
        )
        surface = g.switch("GEOMETRY", (1 - is_live) * g.is_style(SHELLS), None, g.part("turf"))
        is_open, tile = g.is_open() * (1 - g.input(AS_STORED)), every
    grown = open_world_roots(g, g.switch("GEOMETRY", is_open, None, tile), g.input(BAKE))
    every = g.switch("GEOMETRY", is_open, every, grown)
    pose = blade_pose(g, g.switch("GEOMETRY", g.input(BAKE), visible_roots(g, every), every))
    index, rotation, size = nearest_copy(g, pose)
    roots, copies = pose.roots, bent_copies(g, blade)
    with g.step("Pose every root, in one pass"):
        captured = {
            ROTATION: rotation,
            SIZE: size,
            BURN: pose.burn,
            BENT: index,
            RAMP_SHARE: pose.ramp_share,
            TINT: pose.tint,
        }
        posed = g.capture(roots, "POINT", **captured)
        colored = g.store(g.store(posed, RAMP_SHARE, posed[RAMP_SHARE]), TINT, posed[TINT])
        colored = g.store(colored, BURN, posed[BURN])
    with g.step("For exports"):
        baked = with_burning(g, colored, posed[BURN])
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
    ground = shell_ground(g, surface)
    grass = g.switch("GEOMETRY", g.is_style(SHELLS), instances, shell_layers(g, ground))
    rootless = g.is_style(SHELLS) * (g.count(g.part("roots")) < 1)  # Unless they are mask samples.
    baked = g.switch("GEOMETRY", rootless, baked, shells_for_export(g, ground))
    rendered, outline = g.join(grass, _tint(g, g.part("roots"))), g.part("outline")
    with g.step("Stay on the ground when this object moves"):
        shown = g.switch("GEOMETRY", is_live, rendered, outline)
        return g.switch("GEOMETRY", g.input(BAKE), _in_local_space(g, shown), baked)


def _in_local_space(g: Graph, geometry: Wire) -> Wire:
    info = g.node("GeometryNodeObjectInfo", {"Object": g.node("GeometryNodeSelfObject")})
    inverse = g.node("FunctionNodeInvertMatrix", {0: info["Transform"]})
    to_units = g.node("FunctionNodeCombineTransform", {"Scale": 1 / g.unit()})
    return g.transformed(geometry, g.node("FunctionNodeMatrixMultiply", {0: inverse, 1: to_units}))


def _tint(g: Graph, roots: Wire) -> Wire:
    with g.step("Ground tint, just above the ground"):
        surface = g.moved(g.part("turf"), g.position() + g.node("GeometryNodeInputNormal") * 0.003)
        surface = g.node(
            "GeometryNodeSetMaterial", {0: surface, "Material": g.input(TINT_MATERIAL)}
        )
        grown = g.node("GeometryNodeAttributeDomainSize", {0: roots}) + g.is_style(SHELLS)
        shown = g.setting("ground_tint") * grown > 0
        return g.switch("GEOMETRY", shown, None, TINT_ATTRIBUTES.stored(g, surface))
