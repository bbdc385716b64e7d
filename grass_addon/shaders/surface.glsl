// SPDX-License-Identifier: MIT
// The colour and normal of plants and the ground tint, before light. nodes/look/surface.py restates them.

// Linear colour at a height `h`, from 0 at the root to 1 at the tip.
vec3 grass_ramp(float h) {
    vec3 low = mix(grass_ramp_root, grass_ramp_middle, clamp(h / grass_ramp_at, 0.0, 1.0));
    return mix(low, grass_ramp_tip, max(h - grass_ramp_at, 0.0) / (1.0 - grass_ramp_at));
}

// `tint_ramp` is a pose's tint and ramp share. Roots may all take one colour: the ground's, or for
// stylized grass the ramp's first, so that they melt into the ground.
vec3 grass_albedo(vec4 tint_ramp, vec3 soil, float h) {
    float rooted = max(grass_use_ground_color, grass_stylized);
    float reach = mix(GRASS_STYLIZED_ROOT_HEIGHT, grass_ground_blend, grass_use_ground_color);
    rooted *= 1.0 - smoothstep(0.0, reach, h);
    vec3 base = mix(grass_ramp(h), soil / grass_texture_mean, grass_use_ground_color);
    return mix(vec3(1.0), mix(grass_ramp(h) * tint_ramp.w + tint_ramp.rgb, base, rooted), grass_tinting);
}

// The share of all light that the blades above let through to a height `h`.
float grass_ambient_occlusion(float h) {
    return mix(1.0, h, grass_occlusion);
}

// The mean height on the blades that the eye sees. `steepness` is the sine of its angle to the ground.
float grass_seen_height(float steepness) {
    float depth = grass_leaf_area / max(steepness, 0.02);
    return GRASS_SEEN_BASE + GRASS_SEEN_STEEP * steepness
        + GRASS_SEEN_DENSE * depth / (depth + GRASS_SEEN_HALF_DEPTH);
}

// Far away, dark roots and bright tips would shimmer, so they shade nearer to that mean.
float grass_anti_shimmer_height(float h, float scale, float steepness) {
    float anti_shimmer = smoothstep(0.0, 0.3, steepness) * 0.55;  // More would tint islands and layered fields.
    anti_shimmer *= 1.0 - smoothstep(0.3, 1.2, scale / grass_full_scale);
    return mix(h, grass_seen_height(steepness), anti_shimmer);
}

// `facing` is the normal of the side in view. Both sides keep its part that points away from the
// ground, and tips turn to the ground's normal, so hills keep their shading.
vec3 grass_shading_normal(vec3 facing, vec3 ground, float h) {
    vec3 raised = facing - ground * (2.0 * min(dot(facing, ground), 0.0));
    return normalize(mix(raised, ground, h * GRASS_TIP_LIFT));
}

// Low leaves, from -0.5 to 0.5. Far away the image is drawn larger and fainter, or it would sparkle.
float grass_thatch_at(vec2 place, float scale) {
    float span = grass_size_small * GRASS_THATCH_SPAN;
    float octave = max(log2(150.0 / (span * scale)), 0.0);
    vec2 at = place / (span * exp2(floor(octave)));
    float fine = grass_repeating(grass_thatch, at).r;
    float coarse = grass_repeating(grass_thatch, at * 0.5).r;
    return (mix(fine, coarse, fract(octave)) - 0.5) / (1.0 + 0.25 * octave);
}

// A tint and a ramp share for the ground tint and for shells, which have noise patches but no blades.
vec4 grass_aged(vec3 patches) {
    float age = grass_patch_age(patches) * grass_patch_color;
    return vec4(grass_color_old * age, 1.0 - age);
}

// The ground: in the shade of near blades, and as bright as the field further than a few metres.
// `scale` is the pixels that one metre of it covers.
vec3 grass_ground_tint_albedo(vec2 place, vec3 soil, vec4 disruption, float scale, float metres) {
    float far = smoothstep(GRASS_TINT_NEAR, GRASS_TINT_FAR, metres / grass_size_small);
    float thatch = grass_thatch_at(place, scale) * mix(GRASS_THATCH_LEAST, GRASS_THATCH_MOST, grass_occlusion);
    float exposed = max(far, max(disruption.r, disruption.g));
    float h = mix(GRASS_TINT_NEAR_HEIGHT, GRASS_TINT_FAR_HEIGHT, exposed) + thatch;
    vec3 albedo = grass_albedo(grass_aged(grass_noise_patches(place)), soil, h);
    return grass_burnt(albedo, disruption.b) * grass_texture_mean * grass_ambient_occlusion(h);
}

// The mean look of blades that are too far away to draw, as the albedo of a level surface.
vec3 grass_distant_albedo(vec2 place, vec3 soil, vec4 disruption, float scale, float steepness) {
    // From above, the dark ground shows between them.
    float h = grass_seen_height(steepness) * mix(GRASS_DISTANT_LEVEL, GRASS_DISTANT_STEEP, steepness)
        + grass_thatch_at(place, scale) * GRASS_THATCH_DISTANT;
    vec4 tint_ramp = grass_aged(grass_noise_patches(place));
    tint_ramp.rgb += grass_sheen(grass_gust(place, grass_seconds).xy * grass_wind_strength);
    vec3 albedo = grass_burnt(grass_albedo(tint_ramp, soil, h), disruption.b) * grass_texture_mean;
#if !GRASS_UNLIT
    albedo *= GRASS_DISTANT_SHADE + GRASS_DISTANT_BACKLIGHT * grass_backlight;
    albedo += grass_specular * grass_specular * GRASS_DISTANT_GLOSS;
#endif
    return albedo * grass_ambient_occlusion(h);
}

// 1 on gentle ground, falling to 0 at the slope limit. nodes/look/surface.py restates it.
float grass_slope_mask(vec3 normal) {
    float slope = acos(clamp(normal.z, -1.0, 1.0));
    float fade = min(min(grass_slope_limit, 3.1415927 - grass_slope_limit), GRASS_SLOPE_FADE);
    return clamp((grass_slope_limit - slope + 0.002) / (fade + 0.001), 0.0, 1.0);
}
