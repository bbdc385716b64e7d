"""Reads an open world's terrain, in geometry and in shader nodes. See core/terrain.py."""

from typing import NamedTuple

from ...core.constants import TERRAIN_TABLE, TERRAIN_WIDTH
from ...core.terrain import BOUNDS, GRID, SUMMARY
from . import image_nodes
from .graph import Graph, Operand, Wire


class Ground(NamedTuple):
    height: Wire
    share: Wire
    is_solid: Wire
    normal: Wire
    uv: Wire


def header(g: Graph, index: int) -> tuple[Wire, Wire, Wire, Wire]:
    return _texel(g, g.vector((index + 0.5) / TERRAIN_WIDTH, 1e-6))


def _texel(g: Graph, at: Wire) -> tuple[Wire, Wire, Wire, Wire]:
    texel = image_nodes.sample(g, "cover", at, "EXTEND", "Closest")
    return *texel.xyz(), texel["Alpha"]


def _numbered(g: Graph, index: Wire, rows: Operand) -> tuple[Wire, Wire, Wire, Wire]:
    row = g.floor(index / TERRAIN_WIDTH)
    return _texel(
        g, g.vector((index - row * TERRAIN_WIDTH + 0.5) / TERRAIN_WIDTH, (row + 0.5) / rows)
    )


def page(g: Graph, place: Wire) -> tuple[Wire, ...]:
    """The table's entry for a place, and where in that page it is."""
    with g.step("The terrain's page"):
        x, y, side, across = header(g, GRID)
        at = (place - g.vector(x, y)) / side
        own = g.math("MINIMUM", g.math("MAXIMUM", g.floor(at), 0.0), across - 1)
        index = g.dot(own, g.vector(1, across)) + TERRAIN_TABLE
        return *_numbered(g, index, header(g, SUMMARY)[0]), at - own


def ground(g: Graph, place: Wire) -> Ground:
    """This restates grass_ground in shaders/patch.glsl."""
    first, steps, _, _, within = page(g, place)
    with g.step("Four samples of the terrain"):
        rows, steps = header(g, SUMMARY)[0], g.floor(steps)
        within *= steps
        cell = g.math("MINIMUM", g.math("MAXIMUM", g.floor(within), 0.0), steps - 1)
        first += g.dot(cell, g.vector(1, steps + 1))
        across, up, _ = (within - cell).xyz()
        indices = first, first + 1, first + steps + 1, first + steps + 2
    samples = [_sample(g, index, rows) for index in indices]
    with g.step("Between them"):
        height_uv, level_share = (
            g.mix(g.mix(a, b, across), g.mix(c, d, across), up)
            for a, b, c, d in list(zip(*samples, strict=True))[:2]
        )
        (x, y, share), (low_x, low_y, high_x, high_y) = level_share.xyz(), header(g, BOUNDS)
        east, north, _ = place.xyz()
        solid = 1 - ((east < low_x) + (east > high_x) + (north < low_y) + (north > high_y) > 0)
        for each in samples:
            solid *= each[2]
        normal = g.vector(x, y, g.math("SQRT", 1 - x * x - y * y))
        return Ground(height_uv.xyz()[2], share, solid, normal, height_uv * (1.0, 1.0, 0.0))


def _sample(g: Graph, index: Wire, rows: Wire) -> tuple[Wire, Wire, Wire]:
    with g.step("A sample of the terrain"):
        height, packed, u, v = _numbered(g, index, rows)
        shifted = g.floor(g.vector(packed / 256, packed / 65536, packed))
        fields = g.modulo(shifted, (256.0, 256.0, 128.0)) / 127 - (1.0, 1.0, 0.0)
        return g.vector(u, v, height), fields, g.modulo(packed, 256) > 127.5
