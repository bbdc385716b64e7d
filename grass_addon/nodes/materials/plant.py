"""The shader nodes of blades and cards. They come close to shaders/light.glsl."""

from ...core.constants import DISTANT_HEIGHT, GLOSS, TIP_LIFT
from ...core.geometry.attributes import BURN, DISTANT, NORMAL, RAMP_SHARE, SOIL, TINT, H
from ..builder.graph import Graph, Wire
from ..look.maps import sample_map
from ..look.surface import COLOR_SETTINGS, ambient_occlusion, color_weights
from .packed_attributes import PackedAttributes, attribute, number

PLANT_ATTRIBUTES = PackedAttributes(*COLOR_SETTINGS, "backlight", "roughness", "specular")
Shaders = dict[str, Wire]
"""By render engine."""


def plant_shaders(g: Graph, unlit: bool) -> Shaders:
    with g.step("Colour, darker toward the root"):
        g.given |= PLANT_ATTRIBUTES.read(g)
        h, ramp_share = number(g, H), number(g, RAMP_SHARE, "INSTANCER")
        tint, soil = (attribute(g, name, "INSTANCER") for name in (TINT, SOIL))
        color_h = h
        if g.is_open():
            distant = number(g, DISTANT, "INSTANCER")
            h, color_h = g.mix(h, 1, distant), g.mix(h, DISTANT_HEIGHT, distant)
        color = color_weights(g, color_h).albedo(
            ramp_share, tint, soil, number(g, BURN, "INSTANCER")
        )
        texel = None
        if g.given["texture_map"]:
            texel = sample_map(g, "texture", attribute(g, "UVMap"), "EXTEND")
            color *= texel
    shaders = {"ALL": g.node("ShaderNodeEmission", {0: color})} if unlit else _lit(g, color, h)
    if texel is None:
        return shaders
    return {engine: cut_out(g, each, texel["Alpha"] > 0.5) for engine, each in shaders.items()}


def _lit(g: Graph, color: Wire, h: Wire) -> Shaders:
    with g.step("Both sides face away from the ground, and tips turn to its normal"):
        facing = g.node("ShaderNodeNewGeometry")["Normal"]
        ground = attribute(g, NORMAL, "INSTANCER")
        raised = facing - ground * (2 * g.math("MINIMUM", g.dot(facing, ground), 0))
        normal = g.math("NORMALIZE", g.mix(raised, ground, h * TIP_LIFT))
    with g.step("Reflected and transmitted light"):
        front, passed = reflecting(g, color, normal, h), color * g.setting("backlight")
        shader = _sum(front, g.node("ShaderNodeBsdfTranslucent", {"Color": passed}))
        # EEVEE lights a normal from any side, but only as long as the material is not translucent.
        eevee = _sum(
            front, g.node("ShaderNodeBsdfDiffuse", {"Color": passed, "Normal": facing * -1})
        )
    with g.step("Cycles lights a face only from its true front. A game does not"):
        true = facing["True Normal"]
        along = normal - true * g.dot(normal, true)
        inputs = {"Color": color * (0.4 * g.length(along)), "Normal": true * 0.5 - along}
        cycles = _sum(shader, g.node("ShaderNodeBsdfTranslucent", inputs))
        return {"EEVEE": eevee, "CYCLES": cycles}


def reflecting(g: Graph, color: Wire, normal: Wire, h: Wire) -> Wire:
    gloss = g.setting("specular") ** 2 * GLOSS * ambient_occlusion(g, h)
    inputs = {"Color": gloss, "Roughness": g.setting("roughness"), "Normal": normal}
    matte = g.node("ShaderNodeBsdfDiffuse", {"Color": color, "Normal": normal})
    return _sum(matte, g.node("ShaderNodeBsdfAnisotropic", inputs))


def cut_out(g: Graph, shader: Wire, alpha: Wire) -> Wire:
    inputs = {0: alpha, 1: g.node("ShaderNodeBsdfTransparent"), 2: shader}
    return g.node("ShaderNodeMixShader", inputs)


def _sum(a: Wire, b: Wire) -> Wire:
    return a.graph.node("ShaderNodeAddShader", {0: a, 1: b})
