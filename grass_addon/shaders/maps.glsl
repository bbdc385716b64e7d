// SPDX-License-Identifier: MIT
// Look-ups in the field's images.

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
vec3 grass_patches(vec2 place) {
    return grass_repeating(grass_noise, place / (grass_patch_scale * GRASS_FEATURES)).rgb;
}

// How old a spot's colour is, from 0 to 1. It follows the size, but not everywhere.
float grass_patch_age(vec3 patches) {
    return smoothstep(0.15, 1.0, mix(patches.r, patches.g, 0.4));
}
