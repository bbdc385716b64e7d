"""An open world's repeat tile and its roots. This restates shaders/open_world.glsl."""

from typing import NamedTuple

from ...core.constants import (
    HASH,
    MASK_EDGE_SIZE,
    MOST_STRETCH,
    PLANT_CHOICES,
    TERRAIN_TABLE,
    TERRAIN_WIDTH,
)
from ...core.geometry.attributes import MAP, NORMAL, RANK, SCALE, SEED, SIDE, SOIL
from ...core.geometry.roots import SEEDS
from ...core.open_world.heightfield import BOUNDS, GRID, MAP_U, MAP_V, SUMMARY
from ...core.settings.inputs import REGION
from ...core.settings.table import BLADE_LIMIT
from ..builder.graph import Graph, Operand, Wire
from .maps import sample_map
from .thinning import share_needed

_MOST_ROOTS, _LARGEST = 2048, 8.0
"""The repeat tile is the largest power of two, in metres, that holds no more."""
_MOST_BLOCKS = 2_000_000
_FLAT = (1.0, 1.0, 0.0)


def mask_size(share: Wire) -> Wire:
    """The factor on a blade's size where the masks leave that share of the grass."""
    return MASK_EDGE_SIZE + (1 - MASK_EDGE_SIZE) * share


def repeat_tile_square(g: Graph, density: Wire) -> tuple[Wire, Wire]:
    """What the repeat tile is scattered on, and its side."""
    with g.step("An open world scatters just a repeat tile"):
        fitting = (_MOST_ROOTS / g.math("MAXIMUM", density, 1e-6)) ** 0.5
        side = g.math(
            "MINIMUM", g.math("POWER", 2, g.floor(g.math("LOGARITHM", fitting, 2))), _LARGEST
        )
        inputs = {"Size X": side, "Size Y": side, "Vertices X": 2, "Vertices Y": 2}
        return g.node("GeometryNodeMeshGrid", inputs), side


def repeat_tile(g: Graph, points: Wire, side: Wire, density: Wire) -> Wire:
    """Far away a cell shows only its first few roots, so ranks and plants take even turns."""
    with g.step("The repeat tile, in order of rank"):
        points = g.node("GeometryNodeSortElements", {0: points, "Sort Weight": g.attribute(RANK)})
        step = 1 / (density * side * side)
        choice = g.floor(g.math("FRACT", g.index() * 0.618034) * PLANT_CHOICES)
        draws = g.modulo(g.floor(g.attribute(SEED) / PLANT_CHOICES), SEEDS // PLANT_CHOICES)
        points = g.store(
            g.store(points, RANK, g.index() * step), SEED, draws * PLANT_CHOICES + choice
        )
        points = g.moved(
            g.store(points, SIDE, side), g.position() / side * _FLAT + g.vector(0, 0, step)
        )
        return g.node("GeometryNodePointsToVertices", {"Points": points, "Selection": density > 0})


def open_world_roots(g: Graph, tile: Wire, for_region: Wire) -> Wire:
    """Those in the region, or else those that the camera may see."""
    side = g.first(tile, SIDE)
    cells = _cells(g, g.count(tile) > 0, side, for_region)
    with g.step("Each cell takes the repeat tile's first roots"):
        wanted = g.math("CEIL", g.attribute(SCALE) * g.count(tile))
        total = g.node("GeometryNodeAttributeStatistic", {"Geometry": cells, "Attribute": wanted})[
            "Sum"
        ]
        amount = g.math("CEIL", wanted * g.math("MINIMUM", BLADE_LIMIT * 1.1 / total, 1))
        points = g.node("GeometryNodeDuplicateElements", {0: cells, "Amount": amount})
        spot, rank, seed = (
            g.at(tile, value, points["Duplicate Index"])
            for value in (g.position(), g.attribute(RANK), g.attribute(SEED))
        )
    with g.step("Each cell shifts, mirrors and reseeds them"):

        def hashed(number: Wire) -> Wire:
            rest = g.modulo(number, HASH)
            return g.modulo(rest * rest, HASH)

        corner = g.position() * _FLAT
        x, y, _ = (g.modulo(g.floor(corner / side + 0.5), float(HASH)) + HASH).xyz()
        first = hashed(hashed(x + 1237) + y)
        second = hashed(first + x)
        third = hashed(second + y)
        fourth = hashed(third + first)
        across, up, step = spot.xyz()
        spot = g.mix(spot, g.vector(up, across), g.modulo(fourth, 2))
        spot *= g.modulo(g.vector(first, g.floor(fourth / 2)), 2.0) * 2 - 1
        spot = g.math("FRACTION", spot + g.vector(second, third) / HASH) * _FLAT
        choice = g.modulo(seed, PLANT_CHOICES)
        draws = g.math("ROUND", (seed - choice) / PLANT_CHOICES) + first * 16 + third
        points = g.store(points, RANK, rank + step * (fourth + 0.5) / HASH)
        points = g.store(
            points, SEED, choice + g.modulo(draws, SEEDS // PLANT_CHOICES) * PLANT_CHOICES
        )
        points = g.moved(points, corner + spot * side)
    ground = ground_at(g, g.position())
    with g.step("Stand them on the terrain"):
        at = g.capture(
            points,
            height=ground.height,
            share=ground.share * ground.is_solid,
            normal=ground.normal,
            uv=ground.uv,
        )
        points = g.store(
            g.moved(at, g.position() + g.vector(0, 0, at["height"])), NORMAL, at["normal"]
        )
        upright = g.math("MAXIMUM", at["normal"].xyz()[2], 1 / MOST_STRETCH)
        points = g.store(points, RANK, g.attribute(RANK) * upright)
        rows = (header_texel(g, index) for index in (MAP_U, MAP_V))
        spot = g.vector(*(g.dot(g.position(), g.vector(*row[:3])) + row[3] for row in rows))
        share = at["share"] * sample_map(g, "density", spot, "EXTEND").xyz()[0]
        points = g.store(g.store(points, MAP, spot, "FLOAT2"), SCALE, mask_size(share))
        soil = sample_map(g, "soil", at["uv"]) * g.setting("ground_color")
        points = g.switch(
            "GEOMETRY", g.setting("use_ground_color"), points, g.store(points, SOIL, soil)
        )
        stays = (g.modulo(g.attribute(SEED), HASH) + 0.5 < share * HASH) * (g.attribute(RANK) < 1)
        return g.node("GeometryNodePointsToVertices", {"Points": points, "Selection": stays})


def _cells(g: Graph, is_on: Wire, side: Wire, for_region: Wire) -> Wire:
    """A point at each cell's corner, with the share of its roots that is needed as SCALE."""
    with g.step("The terrain as one block"):
        x, y, page, across = header_texel(g, GRID)
        _, lowest, highest, _ = header_texel(g, SUMMARY)
        whole = g.node("GeometryNodePoints", {"Count": is_on, "Position": g.vector(x, y)})
        turns = g.math("ROUND", g.math("LOGARITHM", page * across / side, 2)) * is_on

    def divided(blocks: Wire, turn: Wire) -> Wire:
        size = page * across / g.math("POWER", 2, turn + 1)
        amount = 4 * (g.count(blocks, "POINTCLOUD") < _MOST_BLOCKS)
        blocks = g.node("GeometryNodeDuplicateElements", {0: blocks, "Amount": amount})
        number = blocks["Duplicate Index"]
        blocks = g.moved(
            blocks, g.position() + g.vector(g.modulo(number, 2), g.floor(number / 2)) * size
        )
        middle = g.position() + g.vector(size, size) / 2
        _, steps, low, high, _ = page_at(g, middle)
        low = g.switch("FLOAT", size > page, low, lowest)
        high = g.switch("FLOAT", size > page, high, highest)
        centre = middle + g.vector(0, 0, (low + high) / 2)
        extents = g.vector(size, size, high - low) / 2
        apart = g.math("MAXIMUM", g.input(REGION[0]) - middle, middle - g.input(REGION[1])).xyz()
        inside = g.math("MAXIMUM", *apart[:2]) < size / 2
        share = g.switch("FLOAT", for_region, share_needed(g, centre, extents), inside)
        blocks = g.store(
            blocks, SCALE, share * (1 - (low > high)) / (1 - g.math("FRACT", steps)) / MOST_STRETCH
        )
        return g.only(blocks, g.attribute(SCALE) > 0)

    with g.step("Divide the blocks that are needed, down to cells"):
        return g.repeated(turns, whole, divided)


class Ground(NamedTuple):
    height: Wire
    share: Wire
    is_solid: Wire
    normal: Wire
    uv: Wire


def header_texel(g: Graph, index: int) -> tuple[Wire, Wire, Wire, Wire]:
    return _texel(g, g.vector((index + 0.5) / TERRAIN_WIDTH, 1e-6))


def _texel(g: Graph, at: Wire) -> tuple[Wire, Wire, Wire, Wire]:
    texel = sample_map(g, "cover", at, "EXTEND", "Closest")
    return *texel.xyz(), texel["Alpha"]


def _numbered(g: Graph, index: Wire, rows: Operand) -> tuple[Wire, Wire, Wire, Wire]:
    row = g.floor(index / TERRAIN_WIDTH)
    return _texel(
        g, g.vector((index - row * TERRAIN_WIDTH + 0.5) / TERRAIN_WIDTH, (row + 0.5) / rows)
    )


def page_at(g: Graph, place: Wire) -> tuple[Wire, ...]:
    """The table's entry for a place, and where in that page it is."""
    with g.step("The terrain's page"):
        x, y, side, across = header_texel(g, GRID)
        at = (place - g.vector(x, y)) / side
        page = g.math("MINIMUM", g.math("MAXIMUM", g.floor(at), 0.0), across - 1)
        index = g.dot(page, g.vector(1, across)) + TERRAIN_TABLE
        return *_numbered(g, index, header_texel(g, SUMMARY)[0]), at - page


def ground_at(g: Graph, place: Wire) -> Ground:
    """This restates grass_ground_at in shaders/open_world.glsl."""
    first, steps, _, _, within = page_at(g, place)
    with g.step("Four samples of the terrain"):
        rows, steps = header_texel(g, SUMMARY)[0], g.floor(steps)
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
        (x, y, share), (low_x, low_y, high_x, high_y) = level_share.xyz(), header_texel(g, BOUNDS)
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
