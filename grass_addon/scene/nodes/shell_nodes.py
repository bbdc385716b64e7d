"""The layers of shells for renders, and their grass for exports."""

from ...core.attributes import KEEP, MAP, PLACE, PUSH, SCALE, SIZE, SOIL, SOIL_UV, SWELL, TINT, H
from . import camera_nodes, color_nodes, disruption_nodes, image_nodes, push_nodes
from .graph import Graph, Wire
from .shell_shading import BUNDLE, full_height, grass_size, pressed_down


def ground(g: Graph, turf: Wire) -> Wire:
    return push_nodes.pushed(g, push_nodes.refined(g, turf), full_height(g))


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
        lift = g.attribute(SWELL, "FLOAT_VECTOR") * (g.attribute(H) * full_height(g))
        inputs = {0: g.moved(mesh, g.position() + lift), "Material": g.input("Grass Material")}
        return BUNDLE.stored(g, g.node("GeometryNodeSetMaterial", inputs))


def baked(g: Graph, ground: Wire) -> Wire:
    """For exports: the grass at each vertex of the ground, and one vertex for each layer."""
    with g.step("Shells, for exports"):
        patches, count = image_nodes.patches(g, g.position()), g.setting("shell_count")
        age = color_nodes.patch_age(g, patches) * g.setting("patch_color")
        spot, uv = (g.attribute(name, "FLOAT_VECTOR") for name in (MAP, SOIL_UV))
        painted, push = disruption_nodes.at(g, spot), g.attribute(PUSH, "FLOAT_VECTOR")
        ground = disruption_nodes.with_burning(g, ground, painted.burn)
        for name, value in {
            SIZE: grass_size(
                g,
                patches,
                g.node("GeometryNodeInputNormal"),
                spot,
                painted,
                pressed_down(g, painted, push),
            ),
            KEEP: 1 - age,
            TINT: g.setting("color_old") * age,
            SOIL: image_nodes.sample(g, "soil", uv) * g.setting("ground_color"),
        }.items():
            ground = g.store(ground, name, value)
        line = g.node("GeometryNodeMeshLine", {"Count": count})
        column = g.store(line, H, (g.index() + 1) / count)
    column = color_nodes.with_weights(g, column)
    return g.join(ground, g.node("GeometryNodeGeometryToInstance", {0: column}))
