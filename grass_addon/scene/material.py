"""The materials of renders. Fields with the same images share them: the rest is attributes."""

from typing import Any

import bpy

from ..core.settings import SETTINGS
from . import stamps, terrain, versions
from .nodes import layout, plant_shading, shell_shading, turf_shading
from .nodes.graph import Graph

_BUILDERS = {"plant": plant_shading.plant, "shell": shell_shading.shell, "turf": turf_shading.turf}


def of(kind: str, unlit: bool, maps: dict[str, Any]) -> Any:
    """`maps` holds the field's images, by role."""
    role = " ".join([kind, str(unlit), *(stamps.role_of(image) or "-" for image in maps.values())])
    material: Any = stamps.find(bpy.data.materials, role)
    if material is None:
        material = bpy.data.materials.new(f"Grass {kind.title()}")
        material.diffuse_color = SETTINGS["color_young"].stored(SETTINGS["color_young"].default)
        if kind == "turf":  # Solid shading reads no masks, so it would cover bare ground too.
            material.diffuse_color[3] = 0
        graph = Graph(versions.shader_tree(material))
        graph.given = {f"{name}_map": image for name, image in maps.items()}
        graph.given["is_open"] = terrain.is_one(maps["cover"])
        graph.tree.nodes.clear()
        for engine, shader in _BUILDERS[kind](graph, unlit).items():
            graph.node("ShaderNodeOutputMaterial", {"Surface": shader}, target=engine)
        if hasattr(material, "cycles"):
            material.cycles.use_bump_map_correction = False  # It would darken the lifted normals.
            material.cycles.emission_sampling = "NONE"  # Unlit grass is no lamp.
        layout.arrange(graph.tree)
        stamps.stamp(material, role)
    return material
