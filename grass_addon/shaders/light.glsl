// SPDX-License-Identifier: MIT
// How a blade answers one light. Multiply each result by the light's irradiance over pi.
// All vectors are unit length, and point away from the surface.

// The share of the albedo that is seen: reflected, and passed through from behind.
vec3 grass_diffuse(vec3 normal, vec3 facing, vec3 to_light) {
    return max(dot(normal, to_light), 0.0) + grass_backlight * max(-dot(facing, to_light), 0.0);
}

// A GGX highlight. It has no Fresnel term, which would turn a field white against a low sun.
float grass_highlight(vec3 normal, vec3 to_light, vec3 to_eye) {
    float alpha = grass_roughness * grass_roughness;
    float lit = max(dot(normal, to_light), 0.0);
    float seen = abs(dot(normal, to_eye));
    float aligned = dot(normal, normalize(to_light + to_eye));
    float lobe = alpha / (1.0 + aligned * aligned * (alpha * alpha - 1.0));
    float visible = 0.5 / mix(2.0 * lit * seen, lit + seen + 0.01, alpha);
    return grass_specular * grass_specular * GRASS_GLOSS * lobe * lobe * visible * lit;
}
