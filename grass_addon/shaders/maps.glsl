// SPDX-License-Identifier: MIT
// Look-ups in the field's images.

// For a host that does not decode sRGB images by itself.
#ifndef GRASS_LINEAR
#define GRASS_LINEAR(color) (color)
#endif

// Repeats once for each unit.
vec4 grass_repeating(sampler2D image, vec2 at) {
    return textureLod(image, fract(at), 0.0);
}

// For an image that spans the field once.
vec4 grass_spanning(sampler2D image, vec2 at) {
    vec2 border = 0.5 / vec2(textureSize(image, 0));
    return textureLod(image, clamp(at, border, 1.0 - border), 0.0);
}

// Red is the size of the grass at a place in the world, and green varies its colour.
vec3 grass_noise_patches(vec2 place) {
    vec2 at = place / (grass_patch_scale * GRASS_FEATURES);
#if GRASS_OPEN
    // Across kilometres the image's repeats would show, so it is warped and joined by a larger copy.
    at += GRASS_FINE_WARP * sin(at.yx * GRASS_FINE_WAVE)
        + GRASS_WIDE_WARP * sin(at.yx * GRASS_WIDE_WAVE + 1.0);
    vec2 turned = vec2(at.x + at.y, at.y - at.x) * GRASS_LARGE_NOISE_SCALE;
    vec3 joined = grass_repeating(grass_noise, at).rgb * GRASS_SMALL_NOISE_WEIGHT
        + grass_repeating(grass_noise, turned).rgb * GRASS_LARGE_NOISE_WEIGHT;
    return clamp(joined - GRASS_NOISE_OFFSET, 0.0, 1.0);
#else
    return grass_repeating(grass_noise, at).rgb;
#endif
}

// How old a spot's colour is, from 0 to 1. It follows the size, but not everywhere.
float grass_patch_age(vec3 patches) {
    return smoothstep(GRASS_AGE_FROM, 1.0, mix(patches.r, patches.g, GRASS_AGE_INDEPENDENCE));
}
