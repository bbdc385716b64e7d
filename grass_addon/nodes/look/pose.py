"""The pose of each blade, for renders and baked exports. This restates shaders/pose.glsl."""

import math
from dataclasses import dataclass

from ...core.constants import (
    CLUMP_AGE,
    FLAT,
    FLATTEN_SPREAD,
    MOST_BEND,
    MOST_LEAN,
    PLANT_CHOICES,
    RANDOM_AGE_OFFSET,
    RANDOM_AGE_RANGE,
    RANDOM_BRIGHTNESS,
    WIND_LEAN,
)
from ...core.geometry.attributes import MAP, NORMAL, PUSH, SCALE, SEED
from ...core.images.noise import CLUMPS
from ...core.settings.inputs import CUMULATIVE_WEIGHTS
from ..builder.graph import Graph, Wire
from .disruption import disruption_at, limited_push, with_push
from .maps import noise_patches, sample_map
from .surface import patch_age
from .wind import sheen, wind_heading, wind_push


@dataclass(frozen=True)
class Pose:
    roots: Wire
    """The rest are fields on these."""
    rotation: Wire
    size: Wire
    bend: Wire
    ramp_share: Wire
    tint: Wire
    standing: Wire
    burn: Wire
    plant: Wire


def blade_pose(g: Graph, roots: Wire) -> Pose:
    with g.step("The blade's random numbers"):
        seed = g.attribute(SEED)
        turn, tilt, curl, shade, dry, tall = (
            g.math("FRACT", seed / 2**bits) for bits in (8, 12, 15, 18, 21, 24)
        )
    with g.step("Noise patches and clumps"):
        place = g.position() * (1.0, 1.0, 0.0)
        patches = noise_patches(g, place)
        clump = sample_map(g, "clumps", place / (g.setting("clump_size") * CLUMPS))
        clump = (clump - 0.5) * g.setting("clumping")
        kin = clump.xyz()[2]
    disruption = disruption_at(g, g.attribute(MAP, "FLOAT_VECTOR"))
    with g.step("Size"):
        size = g.mix(g.setting("size_small"), g.setting("size_large"), patches.xyz()[0])
        size *= 1 + g.setting("size_random") * (tall * (0.5 + tall * tall) - 0.5)
        size *= (1 + kin) * g.attribute(SCALE)
        size, standing = size * disruption.growth, disruption.standing
    roots = with_push(g, roots, size * standing)
    wind = wind_push(g, place, g.vector(shade, tilt))
    with g.step("Lean and bend"):
        yaw = turn * math.tau
        forward = g.vector(0 - g.math("SINE", yaw), g.math("COSINE", yaw))
        down = g.math("NORMALIZE", wind_heading(g) + forward * FLATTEN_SPREAD) * disruption.flatten
        down = limited_push(g, down + g.attribute(PUSH, "FLOAT_VECTOR"))
        free = 1 - g.length(down)
        wind *= free * standing
        lean = (forward * (g.setting("lean") * tilt) + clump * (2.0, 2.0, 0.0)) * free
        lean += wind * WIND_LEAN + down * FLAT
        bend = g.setting("bend") * (1 + 2 * curl) * free + g.dot(wind, forward)
        bend = g.clamp(bend, -MOST_BEND, MOST_BEND)
    with g.step("Rotation"):
        normal = g.attribute(NORMAL, "FLOAT_VECTOR")
        up = g.math("NORMALIZE", g.mix((0.0, 0.0, 1.001), normal, g.setting("align")))
        lean -= up * g.dot(lean, up)
        angle = g.math("MINIMUM", g.length(lean), MOST_LEAN)
        axis = up * g.math("COSINE", angle) + g.math("NORMALIZE", lean) * g.math("SINE", angle)
        inputs = {"Rotation": g.vector(0, 0, yaw), "Vector": axis}
        rotation = g.node("FunctionNodeAlignRotationToVector", inputs, axis="Z")
    with g.step("Colour"):
        random = g.setting("color_random")
        age = (patch_age(g, patches) + kin * CLUMP_AGE) * g.setting("patch_color")
        age = g.clamp(age + random * (dry**6 * RANDOM_AGE_RANGE - RANDOM_AGE_OFFSET))
        brightness = 1 + random * (shade - 0.5) * RANDOM_BRIGHTNESS
        tint = g.setting("color_old") * (age * brightness) + sheen(g, wind)
        ramp_share = (1 - age) * brightness
    with g.step("Which of the artist's plants"):
        choice, plant = g.modulo(seed, PLANT_CHOICES) + 0.5, seed * 0
        for title in CUMULATIVE_WEIGHTS:
            plant += choice > g.input(title)
        plant = g.switch("FLOAT", g.input(CUMULATIVE_WEIGHTS[0]) < PLANT_CHOICES, 0.0, plant)
    return Pose(roots, rotation, size, bend, ramp_share, tint, standing, disruption.burn, plant)
