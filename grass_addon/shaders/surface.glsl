// SPDX-License-Identifier: MIT
// The colour and normal of plants and turf, before light. scene/material.py restates them.

// Linear albedo at a height `h`, from 0 at the root to 1 at the tip.
vec3 grass_albedo(GrassPose pose, float h) {
    return mix(grass_color_young, grass_color_old, grass_tip_age * h * h) * pose.keep + pose.tint;
}

// The share of all light that reaches a height `h`.
float grass_openness(float h) {
    return mix(1.0, h, grass_occlusion);
}

// `facing` is the normal of the side in view. Both sides keep its upward part, and tips turn up.
vec3 grass_shading_normal(vec3 facing, float h) {
    return normalize(mix(vec3(facing.xy, abs(facing.z)), vec3(0.0, 0.0, 1.0), h * GRASS_TIP_LIFT));
}

// The ground in the shade of the blades.
vec3 grass_turf_albedo(vec2 place) {
    float age = grass_patch_age(grass_patches(place)) * grass_patch_color;
    return mix(grass_color_young, grass_color_old, age) * grass_openness(0.2);
}

// 1 on gentle ground, falling to 0 at the slope limit. scene/turf_nodes.py restates it.
float grass_slope_mask(vec3 normal) {
    float slope = acos(clamp(normal.z, -1.0, 1.0));
    float fade = min(min(grass_slope_limit, 3.1415927 - grass_slope_limit), GRASS_SLOPE_FADE);
    return clamp((grass_slope_limit - slope + 0.002) / (fade + 0.001), 0.0, 1.0);
}
