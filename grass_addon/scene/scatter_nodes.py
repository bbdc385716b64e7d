"""The scatter: one vertex for each blade, with what `core.roots` needs as attributes."""

from ..core.attributes import AREA, MAP, NORMAL, RANK, SCALE, SEED, SOIL, SOIL_UV
from ..core.roots import SEEDS
from ..core.settings import BLADE_LIMIT
from . import images
from .graph import Graph, Wire
from .turf_nodes import slope_mask


def roots(g: Graph) -> Wire:
    with g.step("Blade limit, before anything is allocated"):
        turf = g.part("turf")
        # An area of NaN fails this comparison too.
        fits = g.first(turf, AREA) * g.setting("density") < BLADE_LIMIT + 2
        ground = g.switch("GEOMETRY", fits * (1 - g.is_style("shells")), None, turf)
    with g.step("The points would inherit every attribute of the ground"):
        smooth = g.capture(ground, "FACE", smooth=g.node("GeometryNodeInputShadeSmooth"))
        spots = {name: g.attribute(name, "FLOAT_VECTOR") for name in (MAP, SOIL_UV)}
        kept = g.capture(smooth, "CORNER", **spots)
        inputs = {0: g.without(kept, "*"), "Shade Smooth": smooth["smooth"]}
        ground = g.node("GeometryNodeSetShadeSmooth", inputs)
    with g.step("Scatter"):
        inputs = {"Mesh": ground, "Density": g.setting("density"), "Seed": g.setting("seed")}
        points = g.node("GeometryNodeDistributePointsOnFaces", inputs)
        normal = points["Normal"]
    with g.step("Random numbers from the id, so that blades keep them as others come and go"):
        points = g.store(points, RANK, _random(g, 1))
        points = g.store(points, SEED, g.math("FLOOR", _random(g, 2) * (SEEDS - 1)))
        points = g.store(g.store(points, NORMAL, normal), MAP, kept[MAP], "FLOAT2")
    with g.step("The ground's colour"):
        soil = images.sample(g, "soil", kept[SOIL_UV]) * g.setting("ground_color")
        points = g.switch(
            "GEOMETRY", g.setting("use_ground_color"), points, g.store(points, SOIL, soil)
        )
    with g.step("Masks remove points after the scatter, so the others stay"):
        mask = slope_mask(g, normal, g.setting("slope_limit"))
        points = g.store(points, SCALE, 0.3 + 0.7 * mask)
        return g.node("GeometryNodePointsToVertices", {"Points": points, "Selection": mask > 0})


def _random(g: Graph, stream: int) -> Wire:
    """An unconnected ID input reads the point's id, which already depends on the seed."""
    return g.node("FunctionNodeRandomValue", {"Seed": stream}, data_type="FLOAT")
