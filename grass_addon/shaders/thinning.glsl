// SPDX-License-Identifier: MIT
// Far blades narrow to nothing in order of rank, and the rest widen, so that coverage holds.

// The factor on a blade's width. `scale` is the pixels that one metre covers at its root.
float grass_width(float rank, float scale, vec3 to_eye) {
    float relative = scale / grass_full_scale * (1.0 + GRASS_STEEP_DETAIL * to_eye.z * to_eye.z);
    // core/detail.py has the same curve for each tile.
    float kept = clamp(relative * sqrt(relative), GRASS_LEAST_KEPT, 1.0 / (1.0 - GRASS_FADE));
    float own = clamp((kept - rank) / (GRASS_FADE * kept), 0.0, 1.0);
    // The mean of `own` over the ranks from 0 to 1.
    float beyond = max(kept - 1.0, 0.0);
    float mean = kept * (1.0 - 0.5 * GRASS_FADE) - beyond * beyond / (2.0 * GRASS_FADE * kept);
    return own * step(rank, 1.0) / mean;
}

// The share of the blades that the artist's drop-off leaves, so many metres from its centre.
float grass_left(float metres) {
    vec4 stages = clamp(metres / grass_dropoff_range * 4.0 - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
    vec4 changes = vec4(grass_gradient.yzw, grass_gradient_end) - grass_gradient;
    return max(grass_gradient.x + dot(stages, changes), 1e-6);
}

// The factor on a blade's size: the last ones that the drop-off leaves shrink into the ground.
float grass_dropoff_size(float rank, float left) {
    return clamp((left - rank) / (left * clamp(1.0 - left, 1e-6, 0.25)), 0.0, 1.0);
}
