"""The masks: each goes from a point on the ground to a share of grass, and they multiply."""

from collections.abc import Callable
from typing import NamedTuple

from ...core.geometry.attributes import GROUND
from ...core.settings.inputs import CLEAR_IN_USE, MASK_WORKS
from ..builder.graph import Graph, Wire
from ..look.maps import sample_map
from .ground import collection_instances, has_several_grounds, realized

_UP = (0.0, 0.0, 1.0)
_FAR = 1e4
_SAME_PLACE = 0.01
"""Metres. Surfaces that are nearer to each other count as one."""


class Mask(NamedTuple):
    share: Wire
    gap: Wire | None = None
    """For one that goes by distance: how far a sample here may be from the next."""


def combined_masks(g: Graph, normal: Wire, spot: Wire, weight: Wire) -> tuple[Wire, Wire]:
    """The share and the gap. `spot` is the point's place in the maps, and `weight` its group's."""

    def image() -> Wire:
        return _around_half(g, "image", sample_map(g, "mask", spot, "EXTEND").xyz()[0])

    masks: dict[str, Callable[[], Mask]] = {
        "clear": lambda: _clear(g),
        "border": lambda: _border(g),
        "curve": lambda: _curve(g),
        "group": lambda: Mask(_around_half(g, "group", weight)),
        "image": lambda: Mask(image()),
        "material": lambda: _material(g),
        "slope": lambda: Mask(_slope(g, normal)),
        "altitude": lambda: Mask(_altitude(g)),
        "noise": lambda: Mask(_noise(g)),
    }
    share, gap = g.math("ADD", 1, 0), g.math("ADD", _FAR, 0)
    for name, build in masks.items():
        with g.step(f"Mask: {name}"):
            mask, apart = build()
            mask = g.mix(mask, 1 - mask, g.setting(f"mask_{name}_invert"))
            on = g.setting(f"mask_{name}") if name in PLAIN else g.input(MASK_WORKS[name])
            share = g.switch("FLOAT", on, share, share * mask)
            if apart:
                apart = g.math("MAXIMUM", apart, g.setting(f"mask_{name}_soft") / 2)
                gap = g.switch("FLOAT", on, gap, g.math("MINIMUM", gap, apart))
    return share, gap


def _edge(g: Graph, beyond: Wire, soft: Wire) -> Mask:
    return Mask(g.ramp(beyond, soft), g.math("MAXIMUM", beyond - soft, 0 - beyond))


PLAIN = ("border", "slope", "altitude", "noise")


def is_buried(g: Graph, ground: Wire, normal: Wire) -> Wire:
    """Whether a point of that ground is below the top of another, or in the same place as one."""
    surface, number = g.part("turf"), g.attribute(GROUND)

    def is_other(hit: Wire, up: Wire | tuple[float, ...]) -> Wire:
        differs = g.math("ABSOLUTE", hit["Attribute"] - ground) > 0.5
        return hit * differs * (g.dot(hit["Hit Normal"], up) > 0)

    with g.step("Buried under another ground"):
        outside = g.position() + normal * _SAME_PLACE
        shared = {"Attribute": number, "Source Position": outside}
        inputs = {"Target Geometry": surface, "Ray Direction": _UP, "Ray Length": _FAR}
        buried = is_other(g.node("GeometryNodeRaycast", shared | inputs, data_type="FLOAT"), _UP)
    with g.step("Of grounds in one place, the first has the grass: the later ones sink a little"):
        last = g.node("GeometryNodeAttributeStatistic", {"Geometry": surface, "Attribute": number})
        sunk = g.position() - number / last["Max"] * (_SAME_PLACE / 2) * (0.31, 0.17, 1.0)
        inputs = {
            "Target Geometry": g.moved(surface, sunk),
            "Ray Direction": normal * -1,
            "Ray Length": 2 * _SAME_PLACE,
        }
        top = g.node("GeometryNodeRaycast", shared | inputs, data_type="FLOAT")
        either = g.math("MAXIMUM", buried, is_other(top, normal))
        return g.switch("FLOAT", has_several_grounds(g, surface), 0.0, either)


def _ray(
    g: Graph, mesh: Wire, direction: tuple[float, ...], value: Wire, wanted: Wire | float = 1.0
) -> Wire:
    """A ray that is not `wanted` starts far above everything, where it costs nothing."""
    inputs = {
        "Target Geometry": mesh,
        "Attribute": value,
        "Source Position": g.position()
        + g.vector(0, 0, g.math("SUBTRACT", 1, wanted) * 1e6 + _SAME_PLACE),
        "Ray Direction": direction,
        "Ray Length": _FAR,
    }
    return g.node("GeometryNodeRaycast", inputs, data_type="FLOAT")


def _distance(g: Graph, mesh: Wire, element: str, point: Wire | None = None) -> Wire:
    inputs = {0: mesh, "Sample Position": point or g.position()}
    nearest = g.node("GeometryNodeProximity", inputs, target_element=element)
    return g.switch(
        "FLOAT", g.count(mesh)[f"{element[:-1].title()} Count"] > 0, _FAR, nearest["Distance"]
    )


def _around_half(g: Graph, name: str, value: Wire) -> Wire:
    soft = g.setting(f"mask_{name}_soft")
    return g.ramp(value - 0.5 + soft / 2, soft)


def _clear(g: Graph) -> Mask:
    objects = collection_instances(g, g.input(CLEAR_IN_USE))
    objects = g.capture(objects, "INSTANCE", number=g.index() + 1)
    mesh = realized(g, objects)
    above = _ray(g, mesh, _UP, objects["number"])
    covered = above * (above["Hit Distance"] < g.setting("mask_clear_height"))
    # A high roof with the same object's walls all round is a house. A bridge is open at the sides.
    inside = above - covered
    for direction in ((1.0, 0.1, 0.0), (-0.1, 1.0, 0.0), (-1.0, -0.1, 0.0), (0.1, -1.0, 0.0)):
        wall = _ray(g, mesh, direction, objects["number"], inside)
        inside *= g.math("COMPARE", wall["Attribute"], above["Attribute"], 0.5)
    beyond = _distance(g, mesh, "FACES") - g.setting("mask_clear_margin")
    soft = g.setting("mask_clear_soft")
    gap = beyond - g.math("MAXIMUM", soft, g.setting("mask_clear_height"))
    return Mask(g.ramp(beyond, soft) * (1 - g.math("MAXIMUM", covered, inside)), gap)


def _border(g: Graph) -> Mask:
    welded = g.node("GeometryNodeMergeByDistance", {0: g.part("turf"), "Distance": 1e-3})
    border = g.only(welded, g.node("GeometryNodeInputMeshEdgeNeighbors") < 2, "EDGE")
    beyond = _distance(g, border, "EDGES") - g.setting("mask_border_margin")
    return _edge(g, beyond, g.setting("mask_border_soft"))


def _curve(g: Graph) -> Mask:
    info = g.node(
        "GeometryNodeObjectInfo", {0: g.setting("mask_curve")}, transform_space="RELATIVE"
    )
    shape = g.node("GeometryNodeRealizeInstances", {0: info["Geometry"]})
    kinds = g.node("GeometryNodeSeparateComponents", {0: shape})
    line = g.join(g.node("GeometryNodeCurveToMesh", {0: kinds["Curve"]}), kinds["Mesh"])
    flat = g.position() * (1.0, 1.0, 0.0)
    beyond = _distance(g, g.moved(line, flat), "EDGES", flat) - g.setting("mask_curve_width") / 2
    return _edge(g, beyond, g.setting("mask_curve_soft"))


def _material(g: Graph) -> Mask:
    chosen = g.node("GeometryNodeMaterialSelection", {0: g.setting("mask_material")})
    faces, soft = g.only(g.part("turf"), chosen, "FACE"), g.setting("mask_material_soft")
    beyond = _distance(g, faces["Inverted"], "FACES") - 1e-3
    return Mask(
        g.ramp(beyond, soft), g.math("MAXIMUM", beyond - soft, _distance(g, faces, "FACES"))
    )


def _slope(g: Graph, normal: Wire) -> Wire:
    slope = g.math("ARCCOSINE", g.clamp(normal.xyz()[2], -1, 1))
    return g.ramp(g.setting("mask_slope_angle") - slope, g.setting("mask_slope_soft"))


def _altitude(g: Graph) -> Wire:
    z, soft = g.position().xyz()[2], g.setting("mask_altitude_soft")
    outside = g.math(
        "MAXIMUM", g.setting("mask_altitude_low") - z, z - g.setting("mask_altitude_high")
    )
    return 1 - g.ramp(outside, soft)


def _noise(g: Graph) -> Wire:
    place = g.position() / g.setting("mask_noise_size") + g.modulo(g.setting("seed"), 97) * 7.3
    noise = g.node("ShaderNodeTexNoise", {"Vector": place, "Scale": 1.0, "Detail": 2.0})
    even = 1 / (1 + g.math("EXPONENT", (0.5 - noise) * 27))  # Each level is about as common.
    soft = g.setting("mask_noise_soft")
    return g.ramp(g.setting("mask_noise_cover") * (1 + soft) - even, soft)
