"""The materials of renders. Fields with the same images share them: the rest is attributes."""

import bpy
from bpy.types import Image, Material

from ...blender import compat, tags
from ...core.settings.table import SETTINGS
from ...nodes.builder.arrange import arrange_nodes
from ...nodes.builder.graph import Graph
from ...nodes.materials.ground_tint import tint_shaders
from ...nodes.materials.plant import plant_shaders
from ...nodes.materials.shells import shell_shaders
from . import heightfield

_BUILDERS = {"plant": plant_shaders, "shell": shell_shaders, "turf": tint_shaders}


def material_for(kind: str, unlit: bool, maps: dict[str, Image | None]) -> Material:
    """`maps` holds the field's images, by role."""
    role = " ".join([kind, str(unlit), *(tags.role_of(image) or "-" for image in maps.values())])
    material = tags.find_by_role(bpy.data.materials, role)
    if material is None:
        material = bpy.data.materials.new(f"Grass {kind.title()}")
        material.diffuse_color = SETTINGS["color_young"].stored(SETTINGS["color_young"].default)
        if kind == "turf":  # Solid shading reads no masks, so it would cover bare ground too.
            material.diffuse_color[3] = 0
        graph = Graph(compat.shader_tree(material))
        graph.given = {f"{name}_map": image for name, image in maps.items()}
        graph.given["is_open"] = heightfield.is_heightfield(maps["cover"])
        graph.tree.nodes.clear()
        for engine, shader in _BUILDERS[kind](graph, unlit).items():
            graph.node("ShaderNodeOutputMaterial", {"Surface": shader}, target=engine)
        if cycles := compat.cycles_of(material):
            cycles.use_bump_map_correction = False  # It would darken the lifted normals.
            cycles.emission_sampling = "NONE"  # Unlit grass is no lamp.
        arrange_nodes(graph.tree)
        tags.set_role(material, role)
    return material
