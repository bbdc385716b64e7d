"""The shader nodes of the ground tint. This restates the turf of shaders/surface.glsl."""

from ...core.attributes import MAP, SOIL_UV
from ...core.constants import (
    DISTANT_BACKLIGHT,
    DISTANT_GLOSS,
    DISTANT_SHADE,
    HORIZON_FAR,
    HORIZON_NEAR,
    STEEP_DETAIL,
    THATCH_SPAN,
    TURF_FAR,
    TURF_NEAR,
)
from . import color_nodes, disruption_nodes, image_nodes, wind_nodes
from .bundle import Bundle, attribute, place_in_metres
from .graph import Graph, Operand, Wire
from .plant_shading import Shaders, cut_out
from .turf_nodes import slope_mask

SETTINGS = (
    *color_nodes.SETTINGS, "color_old", "ground_color", "patch_color", "patch_scale", "size_small",
    "slope_limit", "unit",
)  # fmt: skip
BUNDLE = Bundle(
    *SETTINGS,
    "ground_tint",
    "full_distance",
    "leaf_area",
    "backlight",
    "specular",
    *wind_nodes.GUST_SETTINGS,
    on_instance=8,
)


def albedo(g: Graph, patches: Wire, h: Wire, burn: Wire, sheen: Operand = 0.0) -> Wire:
    """Of the turf and of shells, which have patches but no blades."""
    age = color_nodes.patch_age(g, patches) * g.setting("patch_color")
    soil = image_nodes.sample(g, "soil", attribute(g, SOIL_UV)) * g.setting("ground_color")
    return color_nodes.weights(g, h).albedo(
        1 - age, g.setting("color_old") * age + sheen, soil, burn
    )


def _distant(g: Graph, near: Wire, patches: Wire, thatch: Wire, burn: Wire, unlit: bool) -> Wire:
    """Where an open world's blades give out. This restates grass_distant_albedo."""
    surface = g.node("ShaderNodeNewGeometry")
    metres = g.node("ShaderNodeCameraData")["View Distance"] * g.unit()
    wind = wind_nodes.gust(g, place_in_metres(g) * (1.0, 1.0, 0.0))[0] * g.setting("wind_strength")
    with g.step("Stand in for distant blades"):
        steepness = g.math("ABSOLUTE", g.dot(surface["Incoming"], surface["Normal"]))
        depth = g.setting("leaf_area") / g.math("MAXIMUM", steepness, 0.02)
        h = (0.39 + 0.13 * steepness + 0.42 * depth / (depth + 9)) * g.mix(1.15, 0.76, steepness)
        h += (thatch - 0.5) * 0.3
        color = albedo(g, patches, h, burn, wind_nodes.sheen(g, wind))
        if not unlit:
            color *= g.setting("backlight") * DISTANT_BACKLIGHT + DISTANT_SHADE
            color += g.setting("specular") ** 2 * DISTANT_GLOSS * color_nodes.openness(g, h)
        rise = surface["Incoming"].xyz()[2]
        relative = g.setting("full_distance") / metres * (1 + STEEP_DETAIL * rise * rise)
        return g.mix(color, near, g.smoothstep(HORIZON_FAR, HORIZON_NEAR, relative * 0.8))


def turf(g: Graph, unlit: bool) -> Shaders:
    with g.step("The field's colour, in the shade of near blades"):
        g.given |= BUNDLE.read(g)
        surface, size = g.node("ShaderNodeNewGeometry"), g.setting("size_small")
        thatch = image_nodes.sample(g, "thatch", place_in_metres(g) / (size * THATCH_SPAN)).xyz()[0]
        metres = g.node("ShaderNodeCameraData")["View Distance"] * g.unit()
        far = g.smoothstep(TURF_NEAR, TURF_FAR, metres / size)
        painted = disruption_nodes.at(g, attribute(g, MAP))
        h = g.mix(
            0.13, 0.42, g.math("MAXIMUM", far, g.math("MAXIMUM", painted.flatten, painted.cut))
        )
        h += (thatch - 0.5) * g.mix(0.25, 0.7, g.setting("occlusion"))
        patches = image_nodes.patches(g, place_in_metres(g))
        color = albedo(g, patches, h, painted.burn)
        if g.is_open():
            color = _distant(g, color, patches, thatch, painted.burn, unlit)
        color *= g.setting("texture_mean")
        tint = g.node("ShaderNodeEmission" if unlit else "ShaderNodeBsdfDiffuse", {0: color})
    with g.step("Only where grass grows"):
        cover = slope_mask(g, surface["Normal"], g.setting("slope_limit"))
        cover *= disruption_nodes.covered(g, attribute(g, MAP))
        return {"ALL": cut_out(g, tint, cover * g.setting("ground_tint"))}
