"""The painted maps, in geometry and in shader nodes. This restates shaders/disruption.glsl."""

from typing import NamedTuple

from ...core.attributes import SCORCH, UNBURNT
from ...core.glsl import DISRUPTION
from ...core.settings import PAINTS
from . import image_nodes, terrain_nodes
from .bundle import place_in_metres
from .graph import Graph, Wire


class Disruption(NamedTuple):
    flatten: Wire
    cut: Wire
    burn: Wire
    growth: Wire

    @property
    def standing(self) -> Wire:
        g = self.cut.graph
        return g.math(
            "MAXIMUM", (1 - self.cut) * g.mix(1, 0.18, g.smoothstep(0.4, 1, self.burn)), 1e-3
        )


def at(g: Graph, spot: Wire) -> Disruption:
    with g.step("Painted maps"):
        found = [image_nodes.sample(g, role, spot, "EXTEND").xyz()[0] for role in DISRUPTION]
        if g.tree.type == "GEOMETRY":  # Four look-ups for each blade are worth a switch.
            plain = (PAINTS[role] for role in DISRUPTION)
            found = [
                g.switch("FLOAT", g.input("Is Painted"), *each)
                for each in zip(plain, found, strict=True)
            ]
        return Disruption(*found)


def burning(g: Graph, burn: Wire) -> tuple[Wire, Wire]:
    """The share of the grass's own colour that is left, and the colour to add."""
    dry = g.smoothstep(0, 0.35, burn)
    scorched = g.mix((0.5, 0.34, 0.09), (0.016, 0.013, 0.011), g.smoothstep(0.35, 0.85, burn))
    return 1 - dry, scorched * dry


def with_burning(g: Graph, points: Wire, burn: Wire) -> Wire:
    unburnt, scorch = burning(g, burn)
    return g.store(g.store(points, UNBURNT, unburnt), SCORCH, scorch)


def covered(g: Graph, spot: Wire) -> Wire:
    cover, density = (
        image_nodes.sample(g, role, spot, "EXTEND").xyz()[0] for role in ("cover", "density")
    )
    if g.tree.type == "SHADER" and g.is_open():
        cover = terrain_nodes.ground(g, place_in_metres(g)).share
    return cover * density
