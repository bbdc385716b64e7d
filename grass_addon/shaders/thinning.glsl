// SPDX-License-Identifier: MIT
// Far blades narrow to nothing in order of rank, and the rest widen, so that coverage holds.

// A scale as a share of that at which thinning starts. `steepness` is the sine of the view's pitch.
float grass_relative(float scale, float steepness) {
    return scale / grass_full_scale * (1.0 + GRASS_STEEP_DETAIL * steepness * steepness);
}

// The share of the blades that an open world leaves there. The ground tint stands in for the rest.
float grass_horizon(float relative) {
#if GRASS_OPEN
    return max(smoothstep(GRASS_HORIZON_FAR, GRASS_HORIZON_NEAR, relative), 1e-9);
#else
    return 1.0;
#endif
}

// The factor on a blade's width. `scale` is the pixels that one metre covers at its root.
float grass_width(float rank, float scale, vec3 to_eye) {
    float relative = grass_relative(scale, to_eye.z);
    float horizon = grass_horizon(relative);
    rank /= horizon;
    // core/geometry/lod_table.py has the same curve for each tile.
    float kept = clamp(relative * sqrt(relative), GRASS_LEAST_KEPT, 1.0 / (1.0 - GRASS_FADE));
    float width = clamp((kept - rank) / (GRASS_FADE * kept), 0.0, 1.0);
    // The mean of `width` over the ranks from 0 to 1.
    float beyond = max(kept - 1.0, 0.0);
    float mean = kept * (1.0 - 0.5 * GRASS_FADE) - beyond * beyond / (2.0 * GRASS_FADE * kept);
    return width * step(rank, 1.0) / mean * sqrt(horizon);  // The last ones would be wide blots.
}

// The share of the blades that the artist's drop-off leaves, so many metres from its centre.
float grass_dropoff_density(float metres) {
    vec4 stages = clamp(metres / grass_dropoff_range * 4.0 - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
    vec4 changes = vec4(grass_gradient.yzw, grass_gradient_end) - grass_gradient;
    return max(grass_gradient.x + dot(stages, changes), 1e-6);
}

// The factor on a blade's size: the last ones that the drop-off leaves shrink into the ground.
float grass_dropoff_size(float rank, float density) {
    return clamp((density - rank) / (density * clamp(1.0 - density, 1e-6, 0.25)), 0.0, 1.0);
}
