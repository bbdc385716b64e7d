"""Cuts and bends a plant. This restates shaders/shape.glsl."""

from ...core.constants import CUT_HEIGHT, MOST_BEND
from ...core.geometry.attributes import KIND, ROW, H
from ...core.settings.inputs import IS_CUT
from ..builder.graph import Graph, Wire
from .pose import Pose
from .surface import with_weights

BENDS = 41
BEND_STEP = 2 * MOST_BEND / (BENDS - 1)
CUTS, CUT_STEP = 6, 0.62
"""Each cut leaves this share of the one before."""


def cut_count(g: Graph) -> Wire:
    return 1 + (CUTS - 1) * g.input(IS_CUT)


def cut_plant(g: Graph, plant: Wire, standing: Wire) -> tuple[Wire, Wire]:
    """The plant with the colours that exports need, and the share of the bend."""
    with g.step("Cut"):
        h, (x, y, z) = g.attribute(H), g.position().xyz()
        uv = g.attribute("UVMap", "FLOAT_VECTOR")
        lost = g.math("MAXIMUM", h - standing, 0)
        lower = g.vector(0, (h - (h - lost) / standing) * (1 - g.attribute(KIND)["Exists"]))
        plant = g.store(g.store(plant, ROW, h), "UVMap", uv - lower, "FLOAT2", "CORNER")
        plant = g.moved(plant, g.vector(x, y, z * (1 - lost / h)))
        plant = g.capture(plant, curl=(h - lost) / standing)
        curl = plant["curl"]
        plant = g.store(plant, H, curl * g.mix(CUT_HEIGHT, 1, standing))
    return with_weights(g, plant), curl


def bent_position(g: Graph, turn: Wire) -> Wire:
    with g.step("Bend into an arc"):
        x, y, z = g.position().xyz()
        # The chord of the arc up to here points at half the turn.
        chord = z * g.math("SINE", turn / 2 + 1e-6) / (turn / 2 + 1e-6)
        forward = chord * g.math("SINE", turn / 2) + y * g.math("COSINE", turn)
        return g.vector(x, forward, chord * g.math("COSINE", turn / 2) - y * g.math("SINE", turn))


def nearest_copy(g: Graph, pose: Pose) -> tuple[Wire, Wire, Wire]:
    """Which copy to use, and the rotation and size that put its tip where it belongs."""
    with g.step("Nearest copy"):
        cut = g.math(
            "MINIMUM",
            g.math("ROUND", g.math("LOGARITHM", pose.standing, CUT_STEP)),
            cut_count(g) - 1,
        )
        size = pose.size * pose.standing / g.math("POWER", CUT_STEP, cut)
        bend = pose.bend * pose.standing + MOST_BEND
        index = g.math("ROUND", bend / BEND_STEP)
        inputs = {
            "Rotation": pose.rotation,
            "Rotate By": g.vector((bend - index * BEND_STEP) * -0.5, 0),
        }
        rotation = g.node("FunctionNodeRotateRotation", inputs, rotation_space="LOCAL")
        return (pose.plant * cut_count(g) + cut) * BENDS + index, rotation, size
