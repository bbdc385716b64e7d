// SPDX-License-Identifier: MIT
// Look-ups in the noise images.

// Repeats once for each unit. The image has a border of one texel from its opposite edge,
// because textures cannot repeat before Blender 5.1.
vec4 grass_repeating(sampler2D map, vec2 at) {
    vec2 size = vec2(textureSize(map, 0));
    return textureLod(map, (fract(at) * (size - 2.0) + 1.0) / size, 0.0);
}

// Red is the size of the grass at a place in the world, and green varies its colour.
vec3 grass_patches(vec2 place) {
    return grass_repeating(grass_noise, place / (grass_patch_scale * GRASS_FEATURES)).rgb;
}

// How old a spot's colour is, from 0 to 1. It follows the size, but not everywhere.
float grass_patch_age(vec3 patches) {
    return smoothstep(0.15, 1.0, mix(patches.r, patches.g, 0.4));
}
