"""Shells for renders: their layers, and their shader. This restates shaders/shells.glsl."""

from ..core.attributes import KEEP, MAP, PLACE, PUSH, SCALE, SIZE, SOIL, SOIL_UV, SWELL, TINT, H
from ..core.constants import TUFT_SPAN
from ..core.noise import STRANDS
from . import (
    camera_nodes,
    color_nodes,
    disruption_nodes,
    images,
    push_nodes,
    turf_shading,
    wind_nodes,
)
from .bundle import Bundle, attribute, number
from .disruption_nodes import Disruption
from .graph import Graph, Wire
from .plant_shading import Shaders, cut_out, reflecting
from .turf_nodes import slope_mask

_BUNDLE = Bundle(
    *turf_shading.SETTINGS, *wind_nodes.GUST_SETTINGS, "size_large", "shell_count", "strand_size",
    "strand_tufts", "strand_relief", "roughness", "specular", on_instance=8,
)  # fmt: skip


def _height(g: Graph) -> Wire:
    return g.math("MAXIMUM", g.setting("size_small"), g.setting("size_large"))


def ground(g: Graph, turf: Wire) -> Wire:
    return push_nodes.pushed(g, push_nodes.refined(g, turf), _height(g))


def layers(g: Graph, ground: Wire) -> Wire:
    ground = g.store(ground, SCALE, camera_nodes.left(g))
    with g.step("Shells: copies of the ground"):
        turf = g.node("GeometryNodeGeometryToInstance", {0: g.store(ground, PLACE, g.position())})
        inputs = {0: turf, "Amount": g.setting("shell_count")}
        copies = g.node("GeometryNodeDuplicateElements", inputs, domain="INSTANCE")
        layer = (copies["Duplicate Index"] + 1) / g.setting("shell_count")
        mesh = g.node(
            "GeometryNodeRealizeInstances", {0: g.store(copies, H, layer, domain="INSTANCE")}
        )
        lift = g.attribute(SWELL, "FLOAT_VECTOR") * (g.attribute(H) * _height(g))
        inputs = {0: g.moved(mesh, g.position() + lift), "Material": g.input("Grass Material")}
        return _BUNDLE.stored(g, g.node("GeometryNodeSetMaterial", inputs))


def baked(g: Graph, ground: Wire) -> Wire:
    """For exports: the grass at each vertex of the ground, and one vertex for each layer."""
    with g.step("Shells, for exports"):
        patches, count = images.patches(g, g.position()), g.setting("shell_count")
        age = color_nodes.patch_age(g, patches) * g.setting("patch_color")
        spot, uv = (g.attribute(name, "FLOAT_VECTOR") for name in (MAP, SOIL_UV))
        painted, push = disruption_nodes.at(g, spot), g.attribute(PUSH, "FLOAT_VECTOR")
        ground = disruption_nodes.with_burning(g, ground, painted.burn)
        for name, value in {
            SIZE: _size(
                g,
                patches,
                g.node("GeometryNodeInputNormal"),
                spot,
                painted,
                _down(g, painted, push),
            ),
            KEEP: 1 - age,
            TINT: g.setting("color_old") * age,
            SOIL: images.sample(g, "soil", uv) * g.setting("ground_color"),
        }.items():
            ground = g.store(ground, name, value)
        line = g.node("GeometryNodeMeshLine", {"Count": count})
        column = g.store(line, H, (g.index() + 1) / count)
    column = color_nodes.with_weights(g, column)
    return g.join(ground, g.node("GeometryNodeGeometryToInstance", {0: column}))


def _down(g: Graph, painted: Disruption, push: Wire) -> Wire:
    return push_nodes.limited(g, wind_nodes.heading(g) * painted.flatten + push)


def _size(
    g: Graph, patches: Wire, normal: Wire, spot: Wire, painted: Disruption, down: Wire
) -> Wire:
    size = g.mix(g.setting("size_small"), g.setting("size_large"), patches.xyz()[0])
    size *= slope_mask(g, normal, g.setting("slope_limit"))
    size *= disruption_nodes.covered(g, spot) * painted.growth * painted.standing
    return size * (1 - 0.7 * g.length(down))


def _along(g: Graph, vector: Wire, normal: Wire) -> Wire:
    (x, y, z), (a, b, c) = vector.xyz(), g.math("ABSOLUTE", normal).xyz()
    wall = g.mix(g.vector(x, z), g.vector(y, z), a > b)
    return g.mix(g.vector(x, y), wall, c * 1.5 < g.math("MAXIMUM", a, b))


def shell(g: Graph, _unlit: bool) -> Shaders:
    with g.step("The grass's height here"):
        g.given |= _BUNDLE.read(g)
        surface, place, layer = g.node("ShaderNodeNewGeometry"), attribute(g, PLACE), number(g, H)
        ground = surface["Normal"] * (1 - 2 * surface["Backfacing"])
        patches, height = images.patches(g, place), _height(g)
        painted = disruption_nodes.at(g, spot := attribute(g, MAP))
        pressed = _down(g, painted, attribute(g, PUSH))
        top = _size(g, patches, ground, spot, painted, pressed) * number(g, SCALE) / height
    wind = wind_nodes.gust(g, place * (1.0, 1.0, 0.0))[0] * g.setting("wind_strength")
    wind *= 1 - g.length(pressed)
    with g.step("A random way down the ray, so that layers do not show as slices"):
        deeper = g.node("ShaderNodeTexWhiteNoise", {0: surface["Position"]}) / g.setting(
            "shell_count"
        )
        rise = g.dot(surface["Incoming"], ground)
        slab = (ground * rise - surface["Incoming"]) / g.math(
            "MAXIMUM", g.math("ABSOLUTE", rise), 0.05
        )
        there = place + (slab * deeper - (wind + pressed * 3) * (layer - deeper)) * height
        h = g.math("MAXIMUM", layer - deeper, 0.002) / g.math("MAXIMUM", top, 1e-4)
    with g.step("Strands"):
        span = g.setting("strand_size") * STRANDS

        def fine(offset: tuple[float, ...]) -> Wire:
            at = _along(g, there / span + offset, ground)
            return images.sample(g, "texture", at).xyz()[0]

        here, step = fine((0.0, 0.0, 0.0)), 0.2 / STRANDS
        tuft = images.sample(
            g, "texture", _along(g, there, ground) / (span * TUFT_SPAN) + patches * 0.08
        ).xyz()[1]
        strand = g.mix(here, tuft, g.setting("strand_tufts"))
        solid = h < strand
        # One look for each layer lands deeper than the GLSL's two, so it shades from further up.
        h = g.math(
            "MINIMUM", strand, h + 0.45 / (g.setting("shell_count") * g.math("MAXIMUM", top, 1e-4))
        )
        down = here - g.vector(fine((step, 0, 0)), fine((0, step, 0)), fine((0, 0, step)))
        normal = g.math("NORMALIZE", surface["Normal"] + down * (8 * g.setting("strand_relief")))
    with g.step("Colour"):
        color = turf_shading.albedo(g, patches, h, painted.burn, wind_nodes.sheen(g, wind))
        color *= 1 - 0.4 * g.length(pressed)
        return {"ALL": cut_out(g, reflecting(g, color, normal, h), solid)}
