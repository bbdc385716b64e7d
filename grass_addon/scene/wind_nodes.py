"""The scene's wind, and how it pushes a blade. This restates shaders/wind.glsl."""

from ..core.noise import FEATURES
from ..core.settings import owned_by
from . import images
from .graph import Graph, Wire


def wind(g: Graph) -> Wire:
    """One vertex that carries the wind's settings to every field of the scene."""
    with g.frame("Publish the settings"):
        vertex = g.node("GeometryNodeMeshLine", {"Count": 1})
        return g.publish(vertex, *(setting.name for setting in owned_by("wind")))


def push(g: Graph, place: Wire, randoms: Wire) -> Wire:
    """Radians of lean along the world's X and Y."""
    with g.frame("The scene's wind"):
        time = g.node("GeometryNodeInputSceneTime")["Seconds"]
        scene = g.part("Wind")
        direction, speed, gusts, gust_size = (
            g.published(scene, f"wind_{name}")
            for name in ("direction", "speed", "gusts", "gust_size")
        )
        cos, sin = g.math("COSINE", direction), g.math("SINE", direction)
        along, across = g.vector(cos, sin), g.vector(0 - sin, cos)
    with g.frame("Gusts travel across the field"):
        spread = place * g.math("MINIMUM", g.setting("wind_randomness") * 4, 1)
        travelled = g.math("DOT_PRODUCT", spread, along) - speed * time
        front = g.vector(travelled, g.math("DOT_PRODUCT", spread, across) * 0.55)
        forward, sideways, _ = images.sample(g, "flow", front / (gust_size * FEATURES)).xyz()
        gust = along * g.mix(0.5, forward * forward * 1.6, gusts)
        gust += across * ((sideways - 0.5) * gusts * 0.5)
    with g.frame("Each blade flutters, most of all in a gust"):
        drift = time * g.setting("wind_flutter_speed") * (0.31, 0.19, 0.0)
        sway = images.sample(g, "flow", randoms * g.setting("wind_randomness") + drift) - 0.5
        flutter = sway * (1.0, 1.0, 0.0) * (g.setting("wind_flutter") * (0.5 + forward))
        return (gust + flutter) * g.setting("wind_strength")
