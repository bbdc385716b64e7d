"""How the wind pushes grass, in geometry and in shader nodes. This restates shaders/wind.glsl."""

from ...core.constants import FLUTTER_DRIFT, GUST_ASPECT, GUST_PEAK, SHEEN_COLOR
from ...core.images.noise import FEATURES
from ..builder.graph import Graph, Wire
from .maps import sample_map

GUST_SETTINGS = (
    "seconds", "loop_seconds", "wind_direction", "wind_speed", "wind_gusts", "wind_gust_size",
    "wind_randomness", "wind_strength", "wind_highlight", "wind_highlight_from",
)  # fmt: skip


def wind_clock(g: Graph) -> dict[str, Wire]:
    with g.step("Time"):
        time = g.node("GeometryNodeInputSceneTime")
        return {"seconds": time, "loop_seconds": g.setting("wind_loop") * (time / time["Frame"])}


def _drifting(g: Graph, at: Wire, velocity: Wire) -> Wire:
    seconds, period = g.setting("seconds"), g.setting("loop_seconds")
    phase = g.math("FRACT", seconds / period)  # Without a loop it is 0.
    at += velocity * g.mix(seconds, phase * period, period > 0)
    late, early = (sample_map(g, "flow", each) - 0.5 for each in (at, at - velocity * period))
    looped = g.mix(late, early, phase) / g.length(g.vector(phase, 1 - phase))
    return 0.5 + (
        looped if g.tree.type == "SHADER" else g.switch("VECTOR", period > 0, late, looped)
    )


def wind_heading(g: Graph) -> Wire:
    return g.vector(*(g.math(name, g.setting("wind_direction")) for name in ("COSINE", "SINE")))


def gust(g: Graph, place: Wire) -> tuple[Wire, Wire]:
    """Its push along the world's axes, and its force from 0 to 1."""
    with g.step("Gusts travel across the field"):
        along, gusts = wind_heading(g), g.setting("wind_gusts")
        across = g.math("CROSS_PRODUCT", (0.0, 0.0, 1.0), along)
        spread = place * g.math("MINIMUM", g.setting("wind_randomness") * 4, 1)
        front = g.vector(g.dot(spread, along), g.dot(spread, across) * GUST_ASPECT)
        span = g.setting("wind_gust_size") * FEATURES
        flow = _drifting(g, front / span, g.vector(0 - g.setting("wind_speed") / span, 0))
        forward, sideways, _ = flow.xyz()
        push = along * g.mix(0.5, forward * forward * GUST_PEAK, gusts)
        return push + across * ((sideways - 0.5) * gusts * 0.5), forward


def wind_push(g: Graph, place: Wire, randoms: Wire) -> Wire:
    """Radians of lean along the world's X and Y."""
    steady, force = gust(g, place)
    with g.step("Each blade flutters, most of all in a gust"):
        velocity = g.setting("wind_flutter_speed") * (*FLUTTER_DRIFT, 0.0)
        sway = _drifting(g, randoms * g.setting("wind_randomness"), velocity) - 0.5
        flutter = sway * (1.0, 1.0, 0.0) * (g.setting("wind_flutter") * (0.5 + force))
        return (steady + flutter) * g.setting("wind_strength")


def sheen(g: Graph, wind: Wire) -> Wire:
    bent = g.clamp(g.length(wind) - g.setting("wind_highlight_from"))
    return g.setting("wind_highlight") * bent * SHEEN_COLOR
