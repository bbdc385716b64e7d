"""The materials of renders. All fields share them: what differs arrives as attributes."""

from collections.abc import Callable
from typing import Any

import bpy

from ..core import attributes
from ..core.attributes import KEEP, LIGHT, NORMAL, RAMP, TINT, H
from ..core.constants import THATCH_SPAN, TIP_LIFT, TURF_FAR, TURF_NEAR
from ..core.noise import FEATURES
from ..core.settings import SETTINGS
from . import images, layout, stamps, versions
from .graph import Graph, Wire
from .pose_nodes import patch_age
from .turf_nodes import slope_mask

PLANT_SETTINGS = ("backlight", "roughness", "specular")
TURF_SETTINGS = (
    "color_young",
    "color_old",
    "patch_color",
    "patch_scale",
    "size_small",
    "occlusion",
    "ground_tint",
)


def plant() -> Any:
    return _material("plant", _plant)


def turf() -> Any:
    return _material("turf", _turf)


def _material(role: str, build: Callable[[Graph], dict[str, Wire]]) -> Any:
    """`build` gives a shader for each render engine."""
    material: Any = stamps.find(bpy.data.materials, role)
    if material is None:
        material = bpy.data.materials.new(f"Grass {role.title()}")
        material.diffuse_color = SETTINGS["color_young"].stored(SETTINGS["color_young"].default)
        graph = Graph(versions.shader_tree(material))
        graph.tree.nodes.clear()
        for engine, shader in build(graph).items():
            graph.node("ShaderNodeOutputMaterial", {"Surface": shader}, target=engine)
        if hasattr(material, "cycles"):  # It would darken the lifted normals.
            material.cycles.use_bump_map_correction = False
        layout.arrange(graph.tree)
        stamps.stamp(material, role)
    return material


def _attribute(g: Graph, name: str, source: str = "GEOMETRY") -> Wire:
    return g.node("ShaderNodeAttribute", attribute_name=name, attribute_type=source)


def _number(g: Graph, name: str, source: str = "GEOMETRY") -> Wire:
    return Wire(g, _attribute(g, name, source).socket.node.outputs[2])  # "Fac" became "Factor".


def _setting(g: Graph, name: str) -> Wire:
    read = _attribute if SETTINGS[name].kind == "color" else _number
    return read(g, attributes.of_setting(name))


def _plant(g: Graph) -> dict[str, Wire]:
    """This restates shaders/surface.glsl, and comes close to shaders/light.glsl."""
    with g.frame("Colour, darker toward the root"):
        albedo = _attribute(g, RAMP) * _number(g, KEEP, "INSTANCER") + _attribute(
            g, TINT, "INSTANCER"
        )
        light = _number(g, LIGHT)
        color = albedo * light
    with g.frame("Both sides face away from the ground, and tips turn to its normal"):
        facing = g.node("ShaderNodeNewGeometry")["Normal"]
        ground = _attribute(g, NORMAL, "INSTANCER")
        raised = facing - ground * (2 * g.math("MINIMUM", g.math("DOT_PRODUCT", facing, ground), 0))
        normal = g.math("NORMALIZE", g.mix(raised, ground, _number(g, H) * TIP_LIFT))
    with g.frame("Reflected and transmitted light"):
        specular = _setting(g, "specular")
        inputs = {
            "Color": specular * specular * 0.4 * light,
            "Roughness": _setting(g, "roughness"),
            "Normal": normal,
        }
        shader = _sum(
            g.node("ShaderNodeBsdfAnisotropic", inputs),
            g.node("ShaderNodeBsdfDiffuse", {"Color": color, "Normal": normal}),
            g.node("ShaderNodeBsdfTranslucent", {"Color": color * _setting(g, "backlight")}),
        )
    with g.frame("Cycles lights a face only from its true front. A game does not"):
        true = facing["True Normal"]
        along = normal - true * g.math("DOT_PRODUCT", normal, true)
        inputs = {"Color": color * (0.4 * g.math("LENGTH", along)), "Normal": true * 0.5 - along}
        cycles = _sum(shader, g.node("ShaderNodeBsdfTranslucent", inputs))
        return {"EEVEE": shader, "CYCLES": cycles}


def _sum(first: Wire, *others: Wire) -> Wire:
    for other in others:
        first = first.graph.node("ShaderNodeAddShader", {0: first, 1: other})
    return first


def _turf(g: Graph) -> dict[str, Wire]:
    with g.frame("The field's colour, in the shade of the blades"):
        surface = g.node("ShaderNodeNewGeometry")
        coordinate = surface["Position"] / (_setting(g, "patch_scale") * FEATURES)
        age = patch_age(g, images.sample(g, "noise", coordinate)) * _setting(g, "patch_color")
        color = g.mix(_setting(g, "color_young"), _setting(g, "color_old"), age)
        span = _setting(g, "size_small") * THATCH_SPAN
        thatch = images.sample(g, "thatch", surface["Position"] / span).xyz()[0] - 0.5
        metres = g.node("ShaderNodeCameraData")["View Distance"]
        far = g.smoothstep(TURF_NEAR, TURF_FAR, metres / _setting(g, "size_small"))
        color *= g.mix(1, g.mix(0.13, 0.42, far) + 0.7 * thatch, _setting(g, "occlusion"))
        tint = g.node("ShaderNodeBsdfDiffuse", {"Color": color})
    with g.frame("Only where grass grows"):
        cover = slope_mask(g, surface["Normal"], _setting(g, "slope_limit"))
        inputs = {
            0: cover * _setting(g, "ground_tint"),
            1: g.node("ShaderNodeBsdfTransparent"),
            2: tint,
        }
        return {"ALL": g.node("ShaderNodeMixShader", inputs)}
