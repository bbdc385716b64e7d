// SPDX-License-Identifier: MIT
// The Compatibility renderer passes colours in and out as sRGB. The core is linear.

vec3 grass_decoded(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 grass_from_inspector(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    return grass_decoded(color);
#else
    return color;
#endif
}

vec3 grass_for_renderer(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
    return mix(color * 12.92, 1.055 * pow(max(color, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
#else
    return color;
#endif
}

#define GRASS_LINEAR(color) grass_decoded(color)
