// SPDX-License-Identifier: MIT
// Shells: copies of the ground, each of which keeps what is below the strands' heights.
// nodes/materials/shells.py restates them.

struct GrassStrand {
    float h;  // Along the strand, or above 1 where there is none.
    vec2 at;  // In the strand image.
    vec4 tint_ramp;  // RGB is the tint, and W the ramp's share.
};

// Metres from the ground to the top layer.
float grass_shell_height() {
    return max(grass_size_small, grass_size_large);
}

// The share of that height which the masks and the maps leave, when it is pressed `down` so.
float grass_shell_size(vec2 place, vec3 normal, vec2 map, vec4 disruption, vec2 down) {
    float size = grass_slope_mask(normal) * grass_coverage_at(place, map);
    return size * disruption.a * grass_standing(disruption) * (1.0 - GRASS_PRESSED_SHRINK * length(down));
}

// Two of a vector's three axes: those that lie along the ground.
vec2 grass_along(vec3 vector, vec3 normal) {
    vec3 facing = abs(normal) * vec3(1.0, 1.0, GRASS_LEVEL_PREFERENCE);
    return facing.z >= max(facing.x, facing.y) ? vector.xy : (facing.x > facing.y ? vector.yz : vector.xz);
}

// What is at one spot of a layer. `place` is on the ground below it, and `layer` runs up to 1.
// `slab` is the view ray's way down to the next layer: XYZ in metres, and W in layers. Looking a
// `jitter` of that way further, and half as far again, hides the gaps at grazing angles.
// `size` scales the height. `anti_shimmer` blends strands that are too small to see to their mean.
GrassStrand grass_strand(
    vec3 place, vec3 normal, float layer, vec4 slab, float jitter, float size, vec2 down, float anti_shimmer,
    float seconds
) {
    vec3 patches = grass_noise_patches(place.xy);
    float top = mix(grass_size_small, grass_size_large, patches.r) * size / grass_shell_height();
    GrassStrand strand;
    strand.h = 2.0;
    if (layer - slab.w >= top) {
        return strand;  // Above the strands here.
    }
    vec2 wind = grass_gust(place.xy, seconds).xy * grass_wind_strength * (1.0 - length(down));
    float span = grass_strand_size * GRASS_STRANDS;
    vec3 lean = vec3((wind + down * GRASS_PRESSED_LEAN) * grass_shell_height(), 0.0);
    vec2 at = grass_along(place - lean * layer, normal) / span;
    float steepness = normalize(vec4(slab.xyz, slab.w * grass_shell_height())).w;
    float mean = mix(0.75, 0.4, sqrt(steepness));

    strand.at = at;
    strand.tint_ramp = grass_aged(patches) * (1.0 - GRASS_PRESSED_SHADE * length(down))
        + vec4(grass_sheen(wind), 0.0);
    for (int tap = 0; tap < 2; tap++) {
        float deeper = (1.0 + jitter - float(tap)) * 0.5;
        vec2 there = at + grass_along(slab.xyz + lean * slab.w, normal) * (deeper / span);
        // The noise patches warp the tufts, or their repeats would show as rows.
        float tuft = grass_repeating(grass_texture, there / GRASS_TUFT_SPAN + patches.rg * GRASS_TUFT_WARP).g;
        float fine = mix(grass_repeating(grass_texture, there).r, mean, anti_shimmer);
        float h = max(layer - slab.w * deeper, 0.002) / max(top, 1e-4);
        if (h < mix(fine, tuft, grass_strand_tufts)) {
            strand.h = h;
            strand.at = there;
        }
    }
    return strand;
}

// The ground's normal, turned down the strand's slope.
vec3 grass_strand_normal(GrassStrand strand, vec3 normal, float anti_shimmer) {
    vec2 apart = vec2(GRASS_RELIEF_STEP / GRASS_STRANDS, 0.0);
    vec2 slope = grass_repeating(grass_texture, strand.at).r - vec2(
        grass_repeating(grass_texture, strand.at + apart).r,
        grass_repeating(grass_texture, strand.at + apart.yx).r
    );
    vec3 down = vec3(
        dot(grass_along(vec3(1.0, 0.0, 0.0), normal), slope),
        dot(grass_along(vec3(0.0, 1.0, 0.0), normal), slope),
        dot(grass_along(vec3(0.0, 0.0, 1.0), normal), slope)
    );
    return normalize(normal + down * (GRASS_RELIEF_GAIN * grass_strand_relief * (1.0 - anti_shimmer)));
}
