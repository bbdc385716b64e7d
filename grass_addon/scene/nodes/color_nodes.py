"""Colour along a plant, in geometry and in shader nodes. This restates shaders/surface.glsl."""

from typing import NamedTuple

from ...core.attributes import FIXED, KEPT, LIGHT, OWN, SOILED, H
from ...core.constants import YOUNG_UP_TO
from . import disruption_nodes
from .graph import Graph, Operand, Wire

SETTINGS = (
    "ramp_root", "ramp_middle", "ramp_tip", "ramp_at", "texture_mean", "stylized", "occlusion",
    "use_ground_color", "ground_blend", "tinting",
)  # fmt: skip
"""All that `weights` reads."""


class Weights(NamedTuple):
    """Colour is linear in what differs from blade to blade. Occlusion is in them all."""

    fixed: Wire
    kept: Wire
    own: Wire
    soiled: Wire
    light: Wire

    def albedo(self, keep: Operand, tint: Operand, soil: Operand, burn: Wire) -> Wire:
        unburnt, scorch = disruption_nodes.burning(burn.graph, burn)
        own = self.fixed + self.kept * keep + self.own * tint + self.soiled * soil
        return own * unburnt + self.light * scorch


def derived(g: Graph) -> dict[str, Wire]:
    """This restates `ramp` in core/look.py."""
    with g.step("The ramp's stops"):
        young, blades = g.setting("color_young"), g.is_style("blades")
        dry = g.mix(young, g.setting("color_old"), g.setting("tip_age"))
        return {
            "ramp_root": g.mix(g.setting("color_root"), young, blades),
            "ramp_middle": g.mix(g.setting("color_middle"), young, blades),
            "ramp_tip": g.mix(g.setting("color_tip"), dry, blades),
            "ramp_at": g.mix(g.setting("middle_height"), YOUNG_UP_TO, blades),
            "stylized": g.is_style("stylized"),
            "tinting": g.mix(1, g.setting("plant_tint"), g.input("Has Own Colors")),
            "texture_mean": g.input("Texture Mean"),
            "full_distance": g.input("Full Distance"),
            "leaf_area": g.input("Leaf Area"),
        }


def openness(g: Graph, h: Wire) -> Wire:
    return g.mix(1, h, g.setting("occlusion"))


def weights(g: Graph, h: Wire) -> Weights:
    at, from_ground = g.setting("ramp_at"), g.setting("use_ground_color")
    ramp = g.mix(g.setting("ramp_root"), g.setting("ramp_middle"), g.clamp(h / at))
    ramp = g.mix(ramp, g.setting("ramp_tip"), g.math("MAXIMUM", h - at, 0) / (1 - at))
    reach = g.mix(0.7, g.setting("ground_blend"), from_ground)
    rooted = g.math("MAXIMUM", from_ground, g.setting("stylized")) * (1 - g.smoothstep(0, reach, h))
    light = openness(g, h)
    tinted = light * g.setting("tinting")
    own, base = (1 - rooted) * tinted, rooted * tinted
    soiled = base * from_ground / g.setting("texture_mean")
    return Weights(
        ramp * (base * (1 - from_ground)) + (light - tinted), ramp * own, own, soiled, light
    )


def with_weights(g: Graph, plant: Wire) -> Wire:
    with g.step("Colour along the plant, for exports"):
        for name, value in zip(
            (FIXED, KEPT, OWN, SOILED, LIGHT), weights(g, g.attribute(H)), strict=True
        ):
            plant = g.store(plant, name, value)
        return plant


def patch_age(g: Graph, patches: Wire) -> Wire:
    """How old a spot's colour is. It follows the size, but not everywhere."""
    size, color, _ = patches.xyz()
    return g.smoothstep(0.15, 1.0, g.mix(size, color, 0.4))
