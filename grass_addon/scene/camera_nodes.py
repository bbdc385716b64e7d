"""What a render leaves out: drop-off, culling and thinning. It restates shaders/thinning.glsl."""

from ..core.attributes import RANK, SCALE, WIDTH
from ..core.constants import STEEP_DETAIL
from ..core.detail import FADE, LEAST_KEPT
from .graph import Graph, Wire

LENS = {
    "View Corner": "Vector",
    "Is Perspective": "Bool",
    "Full Distance": "Float",
    "Reach": "Float",
}
"""Inputs that lens.py fills. Nodes cannot read a camera's lens before Blender 4.5."""


def _camera(g: Graph) -> Wire:
    return g.node("GeometryNodeObjectInfo", {0: g.node("GeometryNodeInputActiveCamera")})


def left(g: Graph) -> Wire:
    """The share of the grass that the drop-off leaves here."""
    with g.step("Drop-off"):
        target = g.node("GeometryNodeObjectInfo", {0: g.setting("dropoff_target")})["Location"]
        centre = g.mix(_camera(g)["Location"], target, g.input("Has Target"))
        stage = g.length(g.position() - centre) / g.setting("dropoff_range") * 4
        share = g.setting("dropoff_0")
        for stop in range(4):
            share = g.mix(share, g.setting(f"dropoff_{25 * stop + 25}"), g.clamp(stage - stop))
        return g.switch("FLOAT", g.setting("dropoff"), 1.0, g.math("MAXIMUM", share, 1e-6))


def seen(g: Graph, roots: Wire) -> Wire:
    """The roots that are left, with their WIDTH. Blades shrink or narrow before they go."""
    share = left(g)
    with g.step("Cull to the camera"):
        camera = _camera(g)
        turn = g.node("FunctionNodeInvertRotation", {0: camera["Rotation"]})
        offset = g.position() - camera["Location"]
        local = g.node("FunctionNodeRotateVector", {0: offset, 1: turn})
        (x, y, _), depth = g.math("ABSOLUTE", local).xyz(), 0 - local.xyz()[2]
        margin, perspective = (
            g.setting("render_margin") + g.input("Reach"),
            g.input("Is Perspective"),
        )
        inside = depth + margin > 0
        for aside, limit in zip((x, y), g.input("View Corner").xyz(), strict=False):
            inside *= aside < g.mix(
                limit + margin, limit * depth + margin * (1 + limit), perspective
            )
        roots = g.switch("GEOMETRY", g.setting("render_cull"), roots, g.only(roots, inside))
    with g.step("Drop off"):
        rank = g.attribute(RANK) / share
        shrunk = g.clamp((1 - rank) / g.clamp(1 - share, 1e-6, 0.25))
        dropped = g.store(g.only(roots, rank < 1), SCALE, g.attribute(SCALE) * shrunk)
        roots = g.switch("GEOMETRY", g.setting("dropoff"), roots, dropped)
    with g.step("Thin by distance"):
        metres, steepness = (
            g.mix(1, g.length(offset), perspective),
            g.math("NORMALIZE", offset).xyz()[2],
        )
        relative = g.input("Full Distance") / metres * (1 + STEEP_DETAIL * steepness * steepness)
        kept = g.clamp(relative**1.5, LEAST_KEPT, 1 / (1 - FADE))
        beyond = g.math("MAXIMUM", kept - 1, 0)
        mean = kept * (1 - FADE / 2) - beyond * beyond / (2 * FADE * kept)
        width = g.clamp((kept - rank) / (FADE * kept)) / mean
        thinned = g.store(g.only(roots, rank < kept), WIDTH, width - 1)
        return g.switch("GEOMETRY", g.setting("render_thin"), roots, thinned)
