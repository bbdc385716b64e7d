"""A whole field as one plain mesh: for an .obj, or as an ordinary object."""

from typing import NamedTuple, cast

import bpy
import numpy as np
from bpy.types import Material, Object, bpy_prop_array

from ..blender import compat, images, meshes
from ..core.geometry.attributes import COLOR
from ..core.geometry.mesh import Mesh, joined, repeated
from ..core.geometry.posed import Copies, Groups, Posed, colors
from ..nodes.builder.arrange import arrange_nodes
from ..nodes.builder.graph import Graph
from .shells import Stack
from .surface import Surface


class Flat(NamedTuple):
    mesh: Mesh
    pngs: list[bytes]
    """The triangles are shared out evenly among them. An empty one stands for no texture."""

    def as_data(self, name: str) -> bpy.types.Mesh:
        data, count = meshes.new_mesh(name, self.mesh), len(self.pngs)
        slots = np.repeat(np.arange(count, dtype=np.int32), len(self.mesh.triangles) // count)
        data.attributes.new("material_index", "INT", "FACE")
        meshes.layer_data(data, "material_index").foreach_set("value", slots)
        return data

    def as_object(self, name: str, surface: Surface) -> Object:
        data = self.as_data(name)
        colors = self.mesh.extras[COLOR]
        mean = colors[:: len(colors) // 10_000 + 1, :3].mean(axis=0)
        for png in self.pngs:
            data.materials.append(material := _material(name, png, surface))
            material.diffuse_color = cast(bpy_prop_array, (*mean, 1))  # For Solid view.
        return bpy.data.objects.new(name, data)


def merge_plants(groups: Groups, surface: Surface) -> Flat:
    return Flat(joined([_merged(*group) for group in groups]), [surface.png])


def merge_shells(shells: Stack) -> Flat:
    """An .mtl has no cut-off, so each layer gets a picture of its own."""
    ground, layers = shells.ground, range(len(shells.heights))
    mesh = Mesh(
        np.concatenate([shells.positions(layer) for layer in layers]),
        np.tile(ground.normals, (len(layers), 1)),
        np.tile(ground.uvs, (len(layers), 1)),
        repeated(ground.triangles, len(ground.positions), len(layers)),
        {COLOR: np.concatenate([shells.colors(layer) for layer in layers])},
    )
    pngs = [images.to_png(shells.strands > cutoff) for cutoff in shells.cutoffs]
    return Flat(mesh, pngs)


def _merged(blades: Posed, copies: Copies) -> Mesh:
    plant, axes = copies.plant, blades.axes()
    return Mesh(
        (copies.offsets(blades, axes) + blades.positions[:, None]).reshape(-1, 3),
        copies.lifted(copies.turned_normals(blades, axes), blades.grounds)[0].reshape(-1, 3),
        np.tile(plant.uvs, (len(blades), 1)),
        repeated(plant.triangles, len(plant.positions), len(blades)),
        {COLOR: colors(plant, blades.terms).reshape(-1, 4)},
    )


def _material(name: str, png: bytes, surface: Surface) -> Material:
    material = bpy.data.materials.new(name)
    g = Graph(compat.shader_tree(material))
    g.tree.nodes.clear()
    color, alpha = g.node("ShaderNodeVertexColor", layer_name=COLOR), g.math("ADD", 1, 0)
    if png:
        texel = g.node("ShaderNodeTexImage", image=images.from_png(name, png))
        color, alpha = color * texel, texel["Alpha"] > 0.5
    x, y, z = g.node("ShaderNodeNewGeometry")["Normal"].xyz()
    lit = {
        "Base Color": color,
        "Normal": g.vector(x, y, g.math("ABSOLUTE", z)),
    }  # Backs face up too.
    unlit = {"Base Color": (0, 0, 0, 1), "Emission Color": color, "Emission Strength": 1}
    inputs = {"Alpha": alpha, "Specular IOR Level": 0} | (unlit if surface.is_unlit else lit)
    shader = g.node("ShaderNodeBsdfPrincipled", inputs)
    if not surface.is_unlit:  # Light from behind.
        through = g.node(
            "ShaderNodeBsdfTranslucent", {"Color": color * (alpha * surface.backlight)}
        )
        shader = g.node("ShaderNodeAddShader", {0: shader, 1: through})
    g.node("ShaderNodeOutputMaterial", {0: shader})
    arrange_nodes(g.tree)
    return material
