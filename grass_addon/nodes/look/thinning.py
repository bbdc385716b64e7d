"""What a render leaves out: drop-off, culling and thinning. It restates shaders/thinning.glsl."""

from ...core.constants import HORIZON_FAR, HORIZON_NEAR, STEEP_DETAIL
from ...core.geometry.attributes import DISTANT, RANK, SCALE, WIDTH
from ...core.geometry.lod_table import FADE, LEAST_KEPT
from ...core.settings.inputs import FULL_DISTANCE, HAS_TARGET, IS_PERSPECTIVE, REACH, VIEW_CORNER
from ..builder.graph import Graph, Operand, Wire


def _camera(g: Graph) -> Wire:
    return g.node("GeometryNodeObjectInfo", {0: g.node("GeometryNodeInputActiveCamera")})


def _eye(g: Graph) -> Wire:
    return _camera(g)["Location"] * g.unit()


def dropoff_density(g: Graph) -> Wire:
    """The share of the grass that the drop-off leaves here."""
    with g.step("Drop-off"):
        target = g.node("GeometryNodeObjectInfo", {0: g.setting("dropoff_target")})["Location"]
        centre = g.mix(_eye(g), target * g.unit(), g.input(HAS_TARGET))
        stage = g.length(g.position() - centre) / g.setting("dropoff_range") * 4
        share = g.setting("dropoff_0")
        for stop in range(4):
            share = g.mix(share, g.setting(f"dropoff_{25 * stop + 25}"), g.clamp(stage - stop))
        return g.switch("FLOAT", g.setting("dropoff"), 1.0, g.math("MAXIMUM", share, 1e-6))


def _in_view(g: Graph, place: Wire, radius: Operand) -> Wire:
    with g.step("Is it in the camera's view?"):
        camera = _camera(g)
        turn = g.node("FunctionNodeInvertRotation", {0: camera["Rotation"]})
        local = g.node("FunctionNodeRotateVector", {0: place - _eye(g), 1: turn})
        (x, y, _), depth = g.math("ABSOLUTE", local).xyz(), 0 - local.xyz()[2]
        margin = g.setting("render_margin") + g.input(REACH) + radius
        inside = depth + margin > 0
        for aside, limit in zip((x, y), g.input(VIEW_CORNER).xyz(), strict=False):
            edge = g.mix(
                limit + margin, limit * depth + margin * (1 + limit), g.input(IS_PERSPECTIVE)
            )
            inside *= aside < edge
        return inside


def _kept(g: Graph, metres: Wire, rise: Wire) -> tuple[Wire, Wire]:
    """The share that thinning keeps, and that which an open world's horizon leaves of it."""
    with g.step("Thinning by distance"):
        perspective, turn = g.input(IS_PERSPECTIVE), _camera(g)["Rotation"]
        backward = g.node("FunctionNodeRotateVector", {0: (0.0, 0.0, 1.0), 1: turn}).xyz()[2]
        steepness = g.mix(backward, g.clamp(rise / metres, -1, 1), perspective)
        relative = g.input(FULL_DISTANCE) / g.mix(1, metres, perspective)
        relative *= 1 + STEEP_DETAIL * steepness * steepness
        horizon = g.mix(1, g.smoothstep(HORIZON_FAR, HORIZON_NEAR, relative), g.is_open())
        return g.clamp(relative**1.5, LEAST_KEPT, 1 / (1 - FADE)), horizon


def share_needed(g: Graph, centre: Wire, extents: Wire) -> Wire:
    """The greatest share of its blades that any part of a box may show."""
    apart = g.math("ABSOLUTE", centre - _eye(g))
    metres = g.math("MAXIMUM", g.length(g.math("MAXIMUM", apart - extents, 0.0)), 1e-3)
    kept, horizon = _kept(g, metres, (apart + extents).xyz()[2])
    return g.clamp(kept * horizon) * _in_view(g, centre, g.length(extents))


def visible_roots(g: Graph, roots: Wire) -> Wire:
    """The roots that are left, with their WIDTH. Blades shrink or narrow before they go."""
    share = dropoff_density(g)
    inside = _in_view(g, g.position(), 0.0)
    with g.step("Cull to the camera, and drop off"):
        roots = g.switch("GEOMETRY", g.setting("render_cull"), roots, g.only(roots, inside))
        rank = g.attribute(RANK) / share
        shrunk = g.clamp((1 - rank) / g.clamp(1 - share, 1e-6, 0.25))
        dropped = g.store(g.only(roots, rank < 1), SCALE, g.attribute(SCALE) * shrunk)
        roots = g.switch("GEOMETRY", g.setting("dropoff"), roots, dropped)
        offset = g.position() - _eye(g)
    kept, horizon = _kept(g, g.length(offset), offset.xyz()[2])
    with g.step("Thin by distance"):
        rank /= g.math("MAXIMUM", horizon, 1e-9)
        beyond = g.math("MAXIMUM", kept - 1, 0)
        mean = kept * (1 - FADE / 2) - beyond * beyond / (2 * FADE * kept)
        width = g.clamp((kept - rank) / (FADE * kept)) / mean * horizon**0.5
        thinned = g.store(g.only(roots, rank < kept), WIDTH, width - 1)
        thinned = g.switch(
            "GEOMETRY", g.is_open(), thinned, g.store(thinned, DISTANT, 1 - horizon**2)
        )
        return g.switch("GEOMETRY", g.setting("render_thin") + g.is_open(), roots, thinned)
