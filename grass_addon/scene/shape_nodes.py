"""A few pre-bent copies of the plant, for instancing. This restates shaders/shape.glsl."""

from ..core.attributes import H
from ..core.constants import MOST_BEND
from . import color_nodes, plant_shading
from .graph import Graph, Wire

BENDS = 41
BEND_STEP = 2 * MOST_BEND / (BENDS - 1)


def surfaced(g: Graph, plant: Wire) -> Wire:
    """The plant with all that its material and the exports need, as attributes."""
    plant = color_nodes.with_weights(g, plant)
    with g.step("Material"):
        plant = plant_shading.BUNDLE.stored(g, plant)
        return g.node("GeometryNodeSetMaterial", {0: plant, "Material": g.input("Grass Material")})


def bent_copies(g: Graph, plant: Wire) -> Wire:
    """Realizing copies would lose the custom normals before 4.4, so a loop bends each in turn."""
    with g.step("Bend copies into arcs"):
        start, end = (g.node(f"GeometryNodeRepeat{side}") for side in ("Input", "Output"))
        entry = start.socket.node
        entry.pair_with_output(end.socket.node)
        entry.inputs["Iterations"].default_value = BENDS
        copies = start["Geometry"]
        done = g.node("GeometryNodeAttributeDomainSize", {0: copies}, component="INSTANCES")
        angle = done * BEND_STEP - (MOST_BEND - 1e-4)
        x, y, z = g.position().xyz()
        turn = angle * g.attribute(H)
        # The chord of the arc up to here points at half the turn.
        chord = z * g.math("SINE", turn / 2 + 1e-6) / (turn / 2 + 1e-6)
        forward = chord * g.math("SINE", turn / 2) + y * g.math("COSINE", turn)
        up = chord * g.math("COSINE", turn / 2) - y * g.math("SINE", turn)
        bent = g.node(
            "GeometryNodeGeometryToInstance", {0: g.moved(plant, g.vector(x, forward, up))}
        )
        g.feed(end.socket.node.inputs["Geometry"], g.join(copies, bent))
        return end["Geometry"]


def nearest_copy(g: Graph, bend: Wire, rotation: Wire) -> tuple[Wire, Wire]:
    """Which copy to use, and a rotation that puts its tip where the exact bend would."""
    with g.step("Nearest bent copy"):
        index = g.math("ROUND", (bend + MOST_BEND) / BEND_STEP)
        missing = bend + MOST_BEND - index * BEND_STEP
        inputs = {"Rotation": rotation, "Rotate By": g.vector(missing * -0.5, 0)}
        return index, g.node("FunctionNodeRotateRotation", inputs, rotation_space="LOCAL")
