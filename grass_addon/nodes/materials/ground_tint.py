"""The shader nodes of the ground tint. They restate that of shaders/surface.glsl."""

from ...core.constants import (
    DISTANT_BACKLIGHT,
    DISTANT_GLOSS,
    DISTANT_LEAD,
    DISTANT_LEVEL,
    DISTANT_SHADE,
    DISTANT_STEEP,
    HORIZON_FAR,
    HORIZON_NEAR,
    SEEN_BASE,
    SEEN_DENSE,
    SEEN_HALF_DEPTH,
    SEEN_STEEP,
    STEEP_DETAIL,
    THATCH_DISTANT,
    THATCH_LEAST,
    THATCH_MOST,
    THATCH_SPAN,
    TINT_FAR,
    TINT_FAR_HEIGHT,
    TINT_NEAR,
    TINT_NEAR_HEIGHT,
)
from ...core.geometry.attributes import MAP, SOIL_UV
from ..builder.graph import Graph, Operand, Wire
from ..look.disruption import coverage_at, disruption_at
from ..look.maps import noise_patches, place_in_metres, sample_map
from ..look.surface import COLOR_SETTINGS, ambient_occlusion, color_weights, patch_age, slope_mask
from ..look.wind import GUST_SETTINGS, gust, sheen
from .packed_attributes import PackedAttributes, attribute
from .plant import Shaders, cut_out

GROUND_SETTINGS = (
    *COLOR_SETTINGS, "color_old", "ground_color", "patch_color", "patch_scale", "size_small",
    "slope_limit", "unit",
)  # fmt: skip
TINT_ATTRIBUTES = PackedAttributes(
    *GROUND_SETTINGS,
    "ground_tint",
    "full_distance",
    "leaf_area",
    "backlight",
    "specular",
    *GUST_SETTINGS,
    on_instance=8,
)


def ground_albedo(g: Graph, patches: Wire, h: Wire, burn: Wire, sheen: Operand = 0.0) -> Wire:
    """Of the ground tint and of shells, which have noise patches but no blades."""
    age = patch_age(g, patches) * g.setting("patch_color")
    soil = sample_map(g, "soil", attribute(g, SOIL_UV)) * g.setting("ground_color")
    return color_weights(g, h).albedo(1 - age, g.setting("color_old") * age + sheen, soil, burn)


def _distant_albedo(
    g: Graph, near: Wire, patches: Wire, thatch: Wire, burn: Wire, unlit: bool
) -> Wire:
    """Where an open world's blades give out. This restates grass_distant_albedo."""
    surface = g.node("ShaderNodeNewGeometry")
    metres = g.node("ShaderNodeCameraData")["View Distance"] * g.unit()
    wind = gust(g, place_in_metres(g) * (1.0, 1.0, 0.0))[0] * g.setting("wind_strength")
    with g.step("Stand in for distant blades"):
        steepness = g.math("ABSOLUTE", g.dot(surface["Incoming"], surface["Normal"]))
        depth = g.setting("leaf_area") / g.math("MAXIMUM", steepness, 0.02)
        h = SEEN_BASE + SEEN_STEEP * steepness + SEEN_DENSE * depth / (depth + SEEN_HALF_DEPTH)
        h *= g.mix(DISTANT_LEVEL, DISTANT_STEEP, steepness)
        h += (thatch - 0.5) * THATCH_DISTANT
        color = ground_albedo(g, patches, h, burn, sheen(g, wind))
        if not unlit:
            color *= g.setting("backlight") * DISTANT_BACKLIGHT + DISTANT_SHADE
            color += g.setting("specular") ** 2 * DISTANT_GLOSS * ambient_occlusion(g, h)
        rise = surface["Incoming"].xyz()[2]
        relative = g.setting("full_distance") / metres * (1 + STEEP_DETAIL * rise * rise)
        return g.mix(color, near, g.smoothstep(HORIZON_FAR, HORIZON_NEAR, relative * DISTANT_LEAD))


def tint_shaders(g: Graph, unlit: bool) -> Shaders:
    with g.step("The field's colour, in the shade of near blades"):
        g.given |= TINT_ATTRIBUTES.read(g)
        surface, size = g.node("ShaderNodeNewGeometry"), g.setting("size_small")
        thatch = sample_map(g, "thatch", place_in_metres(g) / (size * THATCH_SPAN)).xyz()[0]
        metres = g.node("ShaderNodeCameraData")["View Distance"] * g.unit()
        far = g.smoothstep(TINT_NEAR, TINT_FAR, metres / size)
        painted = disruption_at(g, attribute(g, MAP))
        h = g.mix(
            TINT_NEAR_HEIGHT,
            TINT_FAR_HEIGHT,
            g.math("MAXIMUM", far, g.math("MAXIMUM", painted.flatten, painted.cut)),
        )
        h += (thatch - 0.5) * g.mix(THATCH_LEAST, THATCH_MOST, g.setting("occlusion"))
        patches = noise_patches(g, place_in_metres(g))
        color = ground_albedo(g, patches, h, painted.burn)
        if g.is_open():
            color = _distant_albedo(g, color, patches, thatch, painted.burn, unlit)
        color *= g.setting("texture_mean")
        tint = g.node("ShaderNodeEmission" if unlit else "ShaderNodeBsdfDiffuse", {0: color})
    with g.step("Only where grass grows"):
        coverage = slope_mask(g, surface["Normal"], g.setting("slope_limit"))
        coverage *= coverage_at(g, attribute(g, MAP))
        return {"ALL": cut_out(g, tint, coverage * g.setting("ground_tint"))}
