"""Pre-cut and pre-bent copies of each plant, for instancing. This restates shaders/shape.glsl."""

from ...core.attributes import KIND, ROW, H
from ...core.constants import MOST_BEND
from . import color_nodes, plant_shading
from .graph import Graph, Wire
from .pose_nodes import Pose

BENDS = 41
BEND_STEP = 2 * MOST_BEND / (BENDS - 1)
CUTS, CUT_STEP = 6, 0.62
"""Each cut leaves this share of the one before."""


def copies(g: Graph, blade: Wire) -> Wire:
    """In order of plant, cut and bend. Realizing would lose custom normals, so it loops."""
    with g.step("Copies of the plants"):
        inputs = {"Geometry": blade, "Attribute": g.attribute(KIND)}
        plants = g.node("GeometryNodeAttributeStatistic", inputs)["Max"] + (g.count(blade) > 0)

        def add_kind(done: Wire, number: Wire) -> Wire:
            plant = g.only(
                blade, g.math("COMPARE", g.attribute(KIND), g.floor(number / _cuts(g)), 0.1)
            )
            standing = g.math("POWER", CUT_STEP, g.modulo(number, _cuts(g)))
            cut, curl = _cut(g, plant, standing)

            def add_bend(done: Wire, number: Wire) -> Wire:
                angle = number * BEND_STEP - (MOST_BEND - 1e-4)
                bent = g.moved(cut, _bent(g, angle * curl))
                return g.join(done, g.node("GeometryNodeGeometryToInstance", {0: bent}))

            return g.repeated(BENDS, done, add_bend)

        return g.repeated(plants * _cuts(g), None, add_kind)


def _cuts(g: Graph) -> Wire:
    return 1 + (CUTS - 1) * g.input("Is Cut")


def _cut(g: Graph, plant: Wire, standing: Wire) -> tuple[Wire, Wire]:
    """The plant with all that its material and the exports need, and the share of the bend."""
    with g.step("Cut"):
        h, (x, y, z) = g.attribute(H), g.position().xyz()
        uv = g.attribute("UVMap", "FLOAT_VECTOR")
        lost = g.math("MAXIMUM", h - standing, 0)
        lower = g.vector(0, (h - (h - lost) / standing) * (1 - g.attribute(KIND)["Exists"]))
        plant = g.store(g.store(plant, ROW, h), "UVMap", uv - lower, "FLOAT2", "CORNER")
        plant = g.moved(plant, g.vector(x, y, z * (1 - lost / h)))
        plant = g.capture(plant, curl=(h - lost) / standing)
        curl = plant["curl"]
        plant = g.store(plant, H, curl * g.mix(0.8, 1, standing))
    plant = color_nodes.with_weights(g, plant)
    with g.step("Material"):
        plant = plant_shading.BUNDLE.stored(g, plant)
        return g.node(
            "GeometryNodeSetMaterial", {0: plant, "Material": g.input("Grass Material")}
        ), curl


def _bent(g: Graph, turn: Wire) -> Wire:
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
            "MINIMUM", g.math("ROUND", g.math("LOGARITHM", pose.standing, CUT_STEP)), _cuts(g) - 1
        )
        size = pose.size * pose.standing / g.math("POWER", CUT_STEP, cut)
        bend = pose.bend * pose.standing + MOST_BEND
        index = g.math("ROUND", bend / BEND_STEP)
        inputs = {
            "Rotation": pose.rotation,
            "Rotate By": g.vector((bend - index * BEND_STEP) * -0.5, 0),
        }
        rotation = g.node("FunctionNodeRotateRotation", inputs, rotation_space="LOCAL")
        return (pose.plant * _cuts(g) + cut) * BENDS + index, rotation, size
