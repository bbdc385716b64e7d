"""Look-ups in a field's images, in both kinds of tree. This restates shaders/maps.glsl."""

from ...core.constants import (
    FINE_WARP,
    FINE_WAVE,
    LARGE_NOISE_SCALE,
    LARGE_NOISE_WEIGHT,
    NOISE_OFFSET,
    SMALL_NOISE_WEIGHT,
    WIDE_WARP,
    WIDE_WAVE,
)
from ...core.images import noise
from ...core.settings.inputs import FIELD_IMAGES, SCATTER_IMAGES
from ..builder.graph import Graph, Wire


def sample_map(
    g: Graph, role: str, at: Wire, extension: str = "REPEAT", interpolation: str = "Linear"
) -> Wire:
    if g.tree.type == "SHADER":
        return g.node(
            "ShaderNodeTexImage",
            {0: at},
            image=g.given[f"{role}_map"],
            extension=extension,
            interpolation=interpolation,
        )
    inputs = {
        "Image": g.input((SCATTER_IMAGES if g.owner == "roots" else FIELD_IMAGES)[role]),
        "Vector": at,
    }
    return g.node(
        "GeometryNodeImageTexture", inputs, extension=extension, interpolation=interpolation
    )


def noise_patches(g: Graph, place: Wire) -> Wire:
    at = place / (g.setting("patch_scale") * noise.FEATURES)
    plain = sample_map(g, "noise", at)
    if g.tree.type == "SHADER" and not g.is_open():
        return plain
    with g.step("An open world's noise patches do not repeat"):
        x, y, _ = at.xyz()
        fine, wide = (
            g.math("SINE", g.vector(y, x) * scale + shift)
            for scale, shift in (((*FINE_WAVE, 0.0), 0.0), ((*WIDE_WAVE, 0.0), 1.0))
        )
        x, y, _ = (at := at + fine * FINE_WARP + wide * WIDE_WARP).xyz()
        joined = (
            sample_map(g, "noise", at) * SMALL_NOISE_WEIGHT
            + sample_map(g, "noise", g.vector(x + y, y - x) * LARGE_NOISE_SCALE)
            * LARGE_NOISE_WEIGHT
        )
        joined = g.math("MINIMUM", g.math("MAXIMUM", joined - NOISE_OFFSET, 0.0), 1.0)
        return joined if g.tree.type == "SHADER" else g.switch("VECTOR", g.is_open(), plain, joined)


def place_in_metres(g: Graph) -> Wire:
    """Of the point that a material shades."""
    return g.node("ShaderNodeNewGeometry")["Position"] * g.unit()
