"""Colour along a plant, in geometry and in shader nodes. This restates shaders/surface.glsl."""

import math
from typing import NamedTuple

from ...core.constants import (
    AGE_FROM,
    AGE_INDEPENDENCE,
    SLOPE_FADE,
    STYLIZED_ROOT_HEIGHT,
    YOUNG_UP_TO,
)
from ...core.geometry.attributes import (
    FIXED_COLOR,
    LIGHT_WEIGHT,
    RAMP_WEIGHT,
    SOIL_WEIGHT,
    TINT_WEIGHT,
    H,
)
from ...core.settings.inputs import FULL_DISTANCE, HAS_OWN_COLORS, LEAF_AREA, TEXTURE_MEAN
from ...core.settings.styles import BLADES, STYLIZED
from ..builder.graph import Graph, Operand, Wire
from .disruption import burning

COLOR_SETTINGS = (
    "ramp_root", "ramp_middle", "ramp_tip", "ramp_at", "texture_mean", "stylized", "occlusion",
    "use_ground_color", "ground_blend", "tinting",
)  # fmt: skip
"""All that `color_weights` reads."""


class ColorWeights(NamedTuple):
    """Colour is linear in what differs from blade to blade. Occlusion is in them all."""

    fixed: Wire
    ramp: Wire
    tint: Wire
    soil: Wire
    light: Wire

    def albedo(self, ramp_share: Operand, tint: Operand, soil: Operand, burn: Wire) -> Wire:
        unburnt, scorch = burning(burn.graph, burn)
        color = self.fixed + self.ramp * ramp_share + self.tint * tint + self.soil * soil
        return color * unburnt + self.light * scorch


def derived_settings(g: Graph) -> dict[str, Wire]:
    """This restates `ramp` in core/shading/uniforms.py."""
    with g.step("The ramp's stops"):
        young, blades = g.setting("color_young"), g.is_style(BLADES)
        dry = g.mix(young, g.setting("color_old"), g.setting("tip_age"))
        return {
            "ramp_root": g.mix(g.setting("color_root"), young, blades),
            "ramp_middle": g.mix(g.setting("color_middle"), young, blades),
            "ramp_tip": g.mix(g.setting("color_tip"), dry, blades),
            "ramp_at": g.mix(g.setting("middle_height"), YOUNG_UP_TO, blades),
            "stylized": g.is_style(STYLIZED),
            "tinting": g.mix(1, g.setting("plant_tint"), g.input(HAS_OWN_COLORS)),
            "texture_mean": g.input(TEXTURE_MEAN),
            "full_distance": g.input(FULL_DISTANCE),
            "leaf_area": g.input(LEAF_AREA),
        }


def ambient_occlusion(g: Graph, h: Wire) -> Wire:
    return g.mix(1, h, g.setting("occlusion"))


def color_weights(g: Graph, h: Wire) -> ColorWeights:
    at, from_ground = g.setting("ramp_at"), g.setting("use_ground_color")
    ramp = g.mix(g.setting("ramp_root"), g.setting("ramp_middle"), g.clamp(h / at))
    ramp = g.mix(ramp, g.setting("ramp_tip"), g.math("MAXIMUM", h - at, 0) / (1 - at))
    reach = g.mix(STYLIZED_ROOT_HEIGHT, g.setting("ground_blend"), from_ground)
    rooted = g.math("MAXIMUM", from_ground, g.setting("stylized")) * (1 - g.smoothstep(0, reach, h))
    light = ambient_occlusion(g, h)
    tinted = light * g.setting("tinting")
    tint, base = (1 - rooted) * tinted, rooted * tinted
    soil = base * from_ground / g.setting("texture_mean")
    return ColorWeights(
        ramp * (base * (1 - from_ground)) + (light - tinted), ramp * tint, tint, soil, light
    )


def with_weights(g: Graph, plant: Wire) -> Wire:
    with g.step("Colour along the plant, for exports"):
        for name, value in zip(
            (FIXED_COLOR, RAMP_WEIGHT, TINT_WEIGHT, SOIL_WEIGHT, LIGHT_WEIGHT),
            color_weights(g, g.attribute(H)),
            strict=True,
        ):
            plant = g.store(plant, name, value)
        return plant


def patch_age(g: Graph, patches: Wire) -> Wire:
    """How old a spot's colour is. It follows the size, but not everywhere."""
    size, color, _ = patches.xyz()
    return g.smoothstep(AGE_FROM, 1.0, g.mix(size, color, AGE_INDEPENDENCE))


def slope_mask(g: Graph, normal: Wire, limit: Operand) -> Wire:
    """1 on gentle ground, falling to 0 at the limit."""
    slope = g.math("ARCCOSINE", g.clamp(normal.xyz()[2], -1, 1))
    # Level ground at a limit of 0°, and ceilings at 180°, are still inside.
    fade = g.math(
        "MINIMUM", g.math("MINIMUM", limit, g.math("SUBTRACT", math.pi, limit)), SLOPE_FADE
    )
    return g.clamp((limit - slope + 0.002) / (fade + 0.001))
