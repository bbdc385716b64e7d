"""The layers of shells for renders, and their grass for exports."""

from ...core.geometry.attributes import (
    EXTRUSION_NORMAL,
    MAP,
    PLACE,
    PUSH,
    RAMP_SHARE,
    SCALE,
    SIZE,
    SOIL,
    SOIL_UV,
    TINT,
    H,
)
from ...core.settings.inputs import GRASS_MATERIAL
from ..builder.graph import Graph, Wire
from ..look.disruption import disruption_at, with_burning, with_push
from ..look.maps import noise_patches, sample_map
from ..look.surface import patch_age, with_weights
from ..look.thinning import dropoff_density
from ..materials.shells import SHELL_ATTRIBUTES, pressed_down, shell_height, shell_size
from .pushers import divided_near_pushers


def shell_ground(g: Graph, surface: Wire) -> Wire:
    return with_push(g, divided_near_pushers(g, surface), shell_height(g))


def shell_layers(g: Graph, ground: Wire) -> Wire:
    ground = g.store(ground, SCALE, dropoff_density(g))
    with g.step("Shells: copies of the ground"):
        surface = g.node(
            "GeometryNodeGeometryToInstance", {0: g.store(ground, PLACE, g.position())}
        )
        inputs = {0: surface, "Amount": g.setting("shell_count")}
        copies = g.node("GeometryNodeDuplicateElements", inputs, domain="INSTANCE")
        layer = (copies["Duplicate Index"] + 1) / g.setting("shell_count")
        mesh = g.node(
            "GeometryNodeRealizeInstances", {0: g.store(copies, H, layer, domain="INSTANCE")}
        )
        lift = g.attribute(EXTRUSION_NORMAL, "FLOAT_VECTOR") * (g.attribute(H) * shell_height(g))
        inputs = {0: g.moved(mesh, g.position() + lift), "Material": g.input(GRASS_MATERIAL)}
        return SHELL_ATTRIBUTES.stored(g, g.node("GeometryNodeSetMaterial", inputs))


def shells_for_export(g: Graph, ground: Wire) -> Wire:
    """For exports: the grass at each vertex of the ground, and one vertex for each layer."""
    with g.step("Shells, for exports"):
        patches, count = noise_patches(g, g.position()), g.setting("shell_count")
        age = patch_age(g, patches) * g.setting("patch_color")
        spot, uv = (g.attribute(name, "FLOAT_VECTOR") for name in (MAP, SOIL_UV))
        painted, push = disruption_at(g, spot), g.attribute(PUSH, "FLOAT_VECTOR")
        ground = with_burning(g, ground, painted.burn)
        for name, value in {
            SIZE: shell_size(
                g,
                patches,
                g.node("GeometryNodeInputNormal"),
                spot,
                painted,
                pressed_down(g, painted, push),
            ),
            RAMP_SHARE: 1 - age,
            TINT: g.setting("color_old") * age,
            SOIL: sample_map(g, "soil", uv) * g.setting("ground_color"),
        }.items():
            ground = g.store(ground, name, value)
        line = g.node("GeometryNodeMeshLine", {"Count": count})
        column = g.store(line, H, (g.index() + 1) / count)
    column = with_weights(g, column)
    return g.join(ground, g.node("GeometryNodeGeometryToInstance", {0: column}))
