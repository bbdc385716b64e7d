"""The shader nodes of shells. This restates shaders/shells.glsl."""

from ...core.constants import (
    LEVEL_PREFERENCE,
    PRESSED_LEAN,
    PRESSED_SHADE,
    PRESSED_SHRINK,
    RELIEF_GAIN,
    RELIEF_STEP,
    TUFT_SPAN,
    TUFT_WARP,
)
from ...core.geometry.attributes import MAP, PLACE, PUSH, SCALE, H
from ...core.images.noise import STRANDS
from ..builder.graph import Graph, Wire
from ..look.disruption import Disruption, coverage_at, disruption_at, limited_push
from ..look.maps import noise_patches, sample_map
from ..look.surface import slope_mask
from ..look.wind import GUST_SETTINGS, gust, sheen, wind_heading
from .ground_tint import GROUND_SETTINGS, ground_albedo
from .packed_attributes import PackedAttributes, attribute, number
from .plant import Shaders, cut_out, reflecting

SHELL_ATTRIBUTES = PackedAttributes(
    *GROUND_SETTINGS, *GUST_SETTINGS, "size_large", "shell_count", "strand_size",
    "strand_tufts", "strand_relief", "roughness", "specular", on_instance=8,
)  # fmt: skip


def shell_height(g: Graph) -> Wire:
    return g.math("MAXIMUM", g.setting("size_small"), g.setting("size_large"))


def pressed_down(g: Graph, painted: Disruption, push: Wire) -> Wire:
    return limited_push(g, wind_heading(g) * painted.flatten + push)


def shell_size(
    g: Graph, patches: Wire, normal: Wire, spot: Wire, painted: Disruption, down: Wire
) -> Wire:
    size = g.mix(g.setting("size_small"), g.setting("size_large"), patches.xyz()[0])
    size *= slope_mask(g, normal, g.setting("slope_limit"))
    size *= coverage_at(g, spot) * painted.growth * painted.standing
    return size * (1 - PRESSED_SHRINK * g.length(down))


def _along(g: Graph, vector: Wire, normal: Wire) -> Wire:
    (x, y, z), (a, b, c) = vector.xyz(), g.math("ABSOLUTE", normal).xyz()
    wall = g.mix(g.vector(x, z), g.vector(y, z), a > b)
    return g.mix(g.vector(x, y), wall, c * LEVEL_PREFERENCE < g.math("MAXIMUM", a, b))


def shell_shaders(g: Graph, _unlit: bool) -> Shaders:
    with g.step("The grass's height here"):
        g.given |= SHELL_ATTRIBUTES.read(g)
        surface, place, layer = g.node("ShaderNodeNewGeometry"), attribute(g, PLACE), number(g, H)
        ground = surface["Normal"] * (1 - 2 * surface["Backfacing"])
        patches, height = noise_patches(g, place), shell_height(g)
        painted = disruption_at(g, spot := attribute(g, MAP))
        pressed = pressed_down(g, painted, attribute(g, PUSH))
        top = shell_size(g, patches, ground, spot, painted, pressed) * number(g, SCALE) / height
    wind = gust(g, place * (1.0, 1.0, 0.0))[0] * g.setting("wind_strength")
    wind *= 1 - g.length(pressed)
    with g.step("A random way down the ray, so that layers do not show as slices"):
        deeper = g.node("ShaderNodeTexWhiteNoise", {0: surface["Position"]}) / g.setting(
            "shell_count"
        )
        rise = g.dot(surface["Incoming"], ground)
        slab = (ground * rise - surface["Incoming"]) / g.math(
            "MAXIMUM", g.math("ABSOLUTE", rise), 0.05
        )
        there = (
            place + (slab * deeper - (wind + pressed * PRESSED_LEAN) * (layer - deeper)) * height
        )
        h = g.math("MAXIMUM", layer - deeper, 0.002) / g.math("MAXIMUM", top, 1e-4)
    with g.step("Strands"):
        span = g.setting("strand_size") * STRANDS

        def fine(offset: tuple[float, ...]) -> Wire:
            at = _along(g, there / span + offset, ground)
            return sample_map(g, "texture", at).xyz()[0]

        here, step = fine((0.0, 0.0, 0.0)), RELIEF_STEP / STRANDS
        tuft = sample_map(
            g, "texture", _along(g, there, ground) / (span * TUFT_SPAN) + patches * TUFT_WARP
        ).xyz()[1]
        strand = g.mix(here, tuft, g.setting("strand_tufts"))
        solid = h < strand
        # One look for each layer lands deeper than the GLSL's two, so it shades from further up.
        h = g.math(
            "MINIMUM", strand, h + 0.45 / (g.setting("shell_count") * g.math("MAXIMUM", top, 1e-4))
        )
        down = here - g.vector(fine((step, 0, 0)), fine((0, step, 0)), fine((0, 0, step)))
        normal = g.math(
            "NORMALIZE", surface["Normal"] + down * (RELIEF_GAIN * g.setting("strand_relief"))
        )
    with g.step("Colour"):
        color = ground_albedo(g, patches, h, painted.burn, sheen(g, wind))
        color *= 1 - PRESSED_SHADE * g.length(pressed)
        return {"ALL": cut_out(g, reflecting(g, color, normal, h), solid)}
