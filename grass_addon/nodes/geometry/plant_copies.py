"""Pre-cut and pre-bent copies of each plant, for instancing."""

from ...core.constants import MOST_BEND
from ...core.geometry.attributes import KIND
from ...core.settings.inputs import GRASS_MATERIAL
from ..builder.graph import Graph, Wire
from ..look.shape import BEND_STEP, BENDS, CUT_STEP, bent_position, cut_count, cut_plant
from ..materials.plant import PLANT_ATTRIBUTES


def bent_copies(g: Graph, blade: Wire) -> Wire:
    """In order of plant, cut and bend. Realizing would lose custom normals, so it loops."""
    with g.step("Copies of the plants"):
        inputs = {"Geometry": blade, "Attribute": g.attribute(KIND)}
        plants = g.node("GeometryNodeAttributeStatistic", inputs)["Max"] + (g.count(blade) > 0)

        def add_kind(done: Wire, number: Wire) -> Wire:
            plant = g.only(
                blade, g.math("COMPARE", g.attribute(KIND), g.floor(number / cut_count(g)), 0.1)
            )
            standing = g.math("POWER", CUT_STEP, g.modulo(number, cut_count(g)))
            cut, curl = cut_plant(g, plant, standing)
            with g.step("Material"):
                inputs = {0: PLANT_ATTRIBUTES.stored(g, cut), "Material": g.input(GRASS_MATERIAL)}
                cut = g.node("GeometryNodeSetMaterial", inputs)

            def add_bend(done: Wire, number: Wire) -> Wire:
                angle = number * BEND_STEP - (MOST_BEND - 1e-4)
                bent = g.moved(cut, bent_position(g, angle * curl))
                return g.join(done, g.node("GeometryNodeGeometryToInstance", {0: bent}))

            return g.repeated(BENDS, done, add_bend)

        return g.repeated(plants * cut_count(g), None, add_kind)
