"""The scatter: one vertex for each blade, with what core/geometry/roots.py reads as attributes."""

from ...core.constants import MOST_STRETCH
from ...core.geometry.attributes import (
    AREA,
    FIRST_CORNER,
    GROUND,
    MAP,
    MASK,
    NORMAL,
    RANK,
    SCALE,
    SEED,
    SOIL,
    SOIL_UV,
)
from ...core.geometry.roots import SEEDS
from ...core.settings.inputs import MASK_SAMPLES, MASK_WORKS
from ...core.settings.styles import SHELLS
from ...core.settings.table import BLADE_LIMIT
from ..builder.graph import Graph, Wire
from ..look.maps import sample_map
from ..look.open_world import mask_size, repeat_tile, repeat_tile_square
from ..look.surface import slope_mask
from .height_samples import SPOTS, ground_below, with_mask_values
from .masks import combined_masks, is_buried
from .triangles import with_todays_corners

_CANDIDATES, _SPACING = 2, 0.59
"""Of twice as many points, half are this far apart, in units of one over the density's root."""


def scattered_roots(g: Graph) -> Wire:
    surface, is_sampling_masks = g.part("turf"), g.input(MASK_SAMPLES) > 0
    with g.step("Blade limit, before anything is allocated"):
        area = g.first(surface, AREA)
        density = g.setting("density") * (1 - g.is_style(SHELLS))
        density = g.switch("FLOAT", is_sampling_masks, density, g.input(MASK_SAMPLES) / area)
        # An area of NaN fails this comparison too.
        ground = g.switch("GEOMETRY", area * density < BLADE_LIMIT + 2, None, surface)
    with g.step("The points would inherit every attribute of the ground"):
        smooth = g.capture(ground, "FACE", smooth=g.node("GeometryNodeInputShadeSmooth"))
        spots = {name: g.attribute(name, "FLOAT_VECTOR") for name in (MAP, SOIL_UV)}
        weight = g.attribute(g.setting("mask_group"))
        wanted_fields = spots | {"weight": weight, "ground": g.attribute(GROUND)}
        joined = g.capture(smooth, "CORNER", **wanted_fields)
        inputs = {0: g.without(joined, "*"), "Shade Smooth": smooth["smooth"]}
        ground = g.node("GeometryNodeSetShadeSmooth", inputs)
        of_face, of_vertex = (
            g.node(
                "GeometryNodeFieldOnDomain",
                {"Value": g.node("GeometryNodeInputNormal")},
                domain=domain,
                data_type="FLOAT_VECTOR",
            )
            for domain in ("FACE", "POINT")
        )
        shading = g.mix(of_face, of_vertex, smooth["smooth"])
    loose = with_todays_corners(g, smooth, **wanted_fields, normal=shading)
    with g.step("Only an older Blender needs those"):
        is_loose = g.at(surface, g.attribute(FIRST_CORNER)["Exists"], 0)
        ground = g.switch("GEOMETRY", is_loose, ground, loose)
        inherited = {
            name: g.switch(
                "VECTOR" if name in spots else "FLOAT", is_loose, joined[name], loose[name]
            )
            for name in wanted_fields
        }
    square, side = repeat_tile_square(g, density)
    with g.step("Scatter, at random or evenly"):
        # A repeat tile gets spare roots for slopes, whose ranks are over 1.
        is_tile = g.is_open() * (1 - is_sampling_masks)
        ground = g.switch("GEOMETRY", is_tile, ground, square)
        wanted = density
        density = g.mix(density, density * MOST_STRETCH + 3 / (side * side), is_tile)
        shared = {"Mesh": ground, "Seed": g.setting("seed")}
        random = g.node("GeometryNodeDistributePointsOnFaces", shared | {"Density": density})
        inputs = {"Density Max": density * _CANDIDATES, "Distance Min": _SPACING / density**0.5}
        even = g.node(
            "GeometryNodeDistributePointsOnFaces", shared | inputs, distribute_method="POISSON"
        )
        is_even = g.setting("even_spacing") * (1 - is_sampling_masks)
        points = g.switch("GEOMETRY", is_even, random, even)
        normal = g.switch("VECTOR", is_even, random["Normal"], even["Normal"])
        normal = g.switch(
            "VECTOR", is_loose * (1 - is_tile), normal, g.math("NORMALIZE", loose["normal"])
        )
    with g.step("Random numbers from the id, so that blades keep them as others come and go"):
        points = g.store(points, RANK, _random(g, 1))
        points = g.store(points, SEED, g.floor(_random(g, 2) * (SEEDS - 1)))
        points = g.store(g.store(points, NORMAL, normal), MAP, inherited[MAP], "FLOAT2")
    with g.step("The ground's colour"):
        soil = sample_map(g, "soil", inherited[SOIL_UV]) * g.setting("ground_color")
        points = g.switch(
            "GEOMETRY", g.setting("use_ground_color"), points, g.store(points, SOIL, soil)
        )
    tile = repeat_tile(g, points, side, wanted)
    is_sampling_heights, below = g.count(g.input(SPOTS)) > 0, ground_below(g)
    with g.step("The masks serve the scatter and an open world's terrain alike"):
        normal = g.switch("VECTOR", is_sampling_heights, normal, below["normal"])
        spot = g.switch("VECTOR", is_sampling_heights, inherited[MAP], below["spot"])
        weight = g.switch(
            "FLOAT", is_sampling_heights, inherited["weight"], below["uv_weight"].xyz()[2]
        )
    share, gap = combined_masks(g, normal, spot, weight)
    gentle = slope_mask(g, normal, g.setting("slope_limit"))
    height_samples = with_mask_values(g, below, share * gentle, gap)
    in_the_open = 1 - is_buried(g, inherited["ground"], normal)
    with g.step("Masks remove points after the scatter, so the others stay"):
        mask_samples = _vertices(
            g, g.store(g.store(points, MASK, share), SCALE, mask_size(share)), in_the_open
        )
        painted = sample_map(g, "density", inherited[MAP], "EXTEND").xyz()[0]
        share = g.switch("FLOAT", g.input(MASK_WORKS["density"]), share, share * painted)
        masked = g.capture(points, share=share * gentle)
        points = g.store(masked, SCALE, mask_size(masked["share"]))
        stays = (_random(g, 3) * 0.9999 < masked["share"]) * in_the_open
        result = g.switch("GEOMETRY", is_sampling_masks, _vertices(g, points, stays), mask_samples)
        return g.switch(
            "GEOMETRY",
            is_sampling_heights,
            g.switch("GEOMETRY", is_tile, result, tile),
            height_samples,
        )


def _vertices(g: Graph, points: Wire, selection: Wire) -> Wire:
    return g.node("GeometryNodePointsToVertices", {"Points": points, "Selection": selection})


def _random(g: Graph, stream: int) -> Wire:
    """An unconnected ID input reads the point's id, which already depends on the seed."""
    return g.node("FunctionNodeRandomValue", {"Seed": stream}, data_type="FLOAT")
