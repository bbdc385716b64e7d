"""The pose of each blade, for renders and baked exports. This restates shaders/pose.glsl."""

import math
from dataclasses import dataclass

from ..core.attributes import MAP, NORMAL, SCALE, SEED
from ..core.constants import MOST_BEND, MOST_LEAN
from ..core.noise import CLUMPS
from . import images, wind_nodes
from .color_nodes import patch_age
from .graph import Graph, Wire


@dataclass(frozen=True)
class Pose:
    rotation: Wire
    size: Wire
    bend: Wire
    keep: Wire
    tint: Wire


def pose(g: Graph) -> Pose:
    with g.step("The blade's random numbers"):
        seed = g.attribute(SEED)
        turn, tilt, curl, shade, dry, tall = (
            g.math("FRACT", seed / 2**bits) for bits in (8, 12, 15, 18, 21, 24)
        )
    with g.step("Patches and clumps"):
        place = g.position() * (1.0, 1.0, 0.0)
        patches = images.patches(g, place)
        clump = images.sample(g, "clumps", place / (g.setting("clump_size") * CLUMPS))
        clump = (clump - 0.5) * g.setting("clumping")
        kin = clump.xyz()[2]
    with g.step("Size"):
        size = g.mix(g.setting("size_small"), g.setting("size_large"), patches.xyz()[0])
        size *= 1 + g.setting("size_random") * (tall * (0.5 + tall * tall) - 0.5)
        size *= (1 + kin) * g.attribute(SCALE)
        size *= images.sample(g, "growth", g.attribute(MAP, "FLOAT_VECTOR"), "EXTEND").xyz()[0]
    wind = wind_nodes.push(g, place, g.vector(shade, tilt))
    with g.step("Lean and bend"):
        yaw = turn * math.tau
        forward = g.vector(0 - g.math("SINE", yaw), g.math("COSINE", yaw))
        lean = forward * (g.setting("lean") * tilt) + clump * (2.0, 2.0, 0.0) + wind * 0.7
        bend = g.setting("bend") * (1 + 2 * curl) + g.dot(wind, forward)
        bend = g.clamp(bend, -MOST_BEND, MOST_BEND)
    with g.step("Rotation"):
        normal = g.attribute(NORMAL, "FLOAT_VECTOR")
        up = g.math("NORMALIZE", g.mix((0.0, 0.0, 1.001), normal, g.setting("align")))
        lean -= up * g.dot(lean, up)
        angle = g.math("MINIMUM", g.math("LENGTH", lean), MOST_LEAN)
        axis = up * g.math("COSINE", angle) + g.math("NORMALIZE", lean) * g.math("SINE", angle)
        inputs = {"Rotation": g.vector(0, 0, yaw), "Vector": axis}
        rotation = g.node("FunctionNodeAlignRotationToVector", inputs, axis="Z")
    with g.step("Colour"):
        random = g.setting("color_random")
        age = (patch_age(g, patches) + kin * 0.5) * g.setting("patch_color")
        age = g.clamp(age + random * (dry**6 * 1.4 - 0.2))
        brightness = 1 + random * (shade - 0.5) * 0.8
        tint = g.setting("color_old") * (age * brightness) + wind_nodes.sheen(g, wind)
        return Pose(rotation, size, bend, (1 - age) * brightness, tint)
