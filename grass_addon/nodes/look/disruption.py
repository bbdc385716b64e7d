"""The painted maps, in geometry and in shader nodes. This restates shaders/disruption.glsl."""

from typing import NamedTuple

from ...core.constants import (
    ASH_COLOR,
    BURN_BLACK,
    BURN_DRY,
    BURN_SHORTENS_FROM,
    BURNT_SIZE,
    DRY_COLOR,
    PUSH_CORE,
    PUSH_HEIGHT,
    PUSH_REACH,
)
from ...core.geometry.attributes import HEADING, LEVEL, PUSH, RADIUS, ROLE, SCORCH, UNBURNT
from ...core.settings.inputs import IS_PAINTED
from ...core.settings.table import DISRUPTION, PAINTS
from ..builder.graph import Graph, Wire
from .maps import place_in_metres, sample_map
from .open_world import ground_at

_FLAT = (1.0, 1.0, 0.0)


class Disruption(NamedTuple):
    flatten: Wire
    cut: Wire
    burn: Wire
    growth: Wire

    @property
    def standing(self) -> Wire:
        g = self.cut.graph
        return g.math(
            "MAXIMUM",
            (1 - self.cut) * g.mix(1, BURNT_SIZE, g.smoothstep(BURN_SHORTENS_FROM, 1, self.burn)),
            1e-3,
        )


def disruption_at(g: Graph, spot: Wire) -> Disruption:
    with g.step("Painted maps"):
        found = [sample_map(g, role, spot, "EXTEND").xyz()[0] for role in DISRUPTION]
        if g.tree.type == "GEOMETRY":  # Four look-ups for each blade are worth a switch.
            plain = (PAINTS[role] for role in DISRUPTION)
            found = [
                g.switch("FLOAT", g.input(IS_PAINTED), *each)
                for each in zip(plain, found, strict=True)
            ]
        return Disruption(*found)


def burning(g: Graph, burn: Wire) -> tuple[Wire, Wire]:
    """The share of the grass's colour that is left, and the colour to add."""
    dry = g.smoothstep(0, BURN_DRY, burn)
    scorched = g.mix(DRY_COLOR, ASH_COLOR, g.smoothstep(BURN_DRY, BURN_BLACK, burn))
    return 1 - dry, scorched * dry


def with_burning(g: Graph, points: Wire, burn: Wire) -> Wire:
    unburnt, scorch = burning(g, burn)
    return g.store(g.store(points, UNBURNT, unburnt), SCORCH, scorch)


def coverage_at(g: Graph, spot: Wire) -> Wire:
    coverage, density = (
        sample_map(g, role, spot, "EXTEND").xyz()[0] for role in ("cover", "density")
    )
    if g.tree.type == "SHADER" and g.is_open():
        coverage = ground_at(g, place_in_metres(g)).share
    return coverage * density


def trail_push(g: Graph, samples: Wire) -> tuple[Wire, Wire, Wire]:
    """The push of the nearest trail sample, and its height and radius."""
    here = g.position() * _FLAT
    nearest = g.node("GeometryNodeSampleNearest", {0: samples, "Sample Position": here})
    radius, level = (g.at(samples, g.attribute(name), nearest) for name in (RADIUS, LEVEL))
    heading, left = (
        g.at(samples, g.attribute(name, "FLOAT_VECTOR"), nearest) for name in (HEADING, PUSH)
    )
    away = (here - g.at(samples, g.position(), nearest)) / radius
    aside = away - heading * g.dot(away, heading)
    amount = (1 - g.smoothstep(0.7, 1.4, g.length(away))) * left.xyz()[0]
    return g.math("NORMALIZE", aside * 1.5 + heading) * amount, level, radius


def with_push(g: Graph, points: Wire, size: Wire) -> Wire:
    """The points with PUSH. This restates grass_pushed in shaders/disruption.glsl."""
    with g.step("Pushers and their trails"):
        every, role = g.part("pushers"), g.attribute(ROLE)
        balls, samples = g.only(every, role < 0.5), g.only(every, g.math("COMPARE", role, 1, 0.1))
        sized = g.capture(points, size=size)
        size, push = sized["size"], g.attribute(PUSH, "FLOAT_VECTOR")
        trail, level, radius = trail_push(g, samples)
        gap = g.math("ABSOLUTE", level - g.position().xyz()[2]) - radius
        result = g.store(sized, PUSH, trail * (1 - g.smoothstep(size * 0.5, size, gap)))

        def add(points: Wire, index: Wire) -> Wire:
            radius = g.at(balls, g.attribute(RADIUS), index)
            x, y, z = (g.position() - g.at(balls, g.position(), index)).xyz()
            away = g.vector(
                x, y, z + g.math("MINIMUM", g.math("MAXIMUM", 0 - z, 0), size * PUSH_HEIGHT)
            )
            amount = 1 - g.smoothstep(
                radius * PUSH_CORE, radius + size * PUSH_REACH, g.length(away)
            )
            level = away * _FLAT
            return g.store(
                points,
                PUSH,
                push + level * (amount / g.math("MAXIMUM", g.length(level), radius * 0.1)),
            )

        result = g.repeated(g.count(balls), result, add)
        result = g.store(result, PUSH, limited_push(g, push) * g.setting("push_strength"))
        return g.switch("GEOMETRY", g.count(every) > 0, points, result)


def limited_push(g: Graph, push: Wire) -> Wire:
    return push / g.math("MAXIMUM", g.length(push), 1)
