// SPDX-License-Identifier: MIT
// What all of the viewport's programs share. An offset is a world position less the eye's.

vec4 grass_project(vec3 offset) {
    return vec4(offset, 1.0) * mat4(grass_clip_x, grass_clip_y, grass_clip_z, grass_clip_w);
}

// Pixels that one metre covers.
float grass_scale_at(vec3 offset) {
    return grass_focal / mix(1.0, max(length(offset), 1e-3), grass_perspective);
}

// Metres from the eye. Without perspective, the height of the view stands in for that.
float grass_range(vec3 offset) {
    return grass_perspective > 0.5 ? length(offset) : 2.0 / length(grass_clip_y.xyz);
}

vec3 grass_to_eye(vec3 offset) {
    return grass_perspective > 0.5 ? -normalize(offset) : grass_backward;
}

// The world's irradiance over pi.
vec3 grass_sky_light(vec3 normal) {
    vec3 sloped = grass_ambient_x * normal.x + grass_ambient_y * normal.y;
    return max(grass_ambient + sloped + grass_ambient_z * normal.z, 0.0);
}

// The light that a matte surface gives back, for an albedo of 1.
vec3 grass_matte(vec3 normal) {
    return grass_sky_light(normal) + grass_sun_color * max(dot(normal, grass_sun_direction), 0.0);
}

// From scene light to the linear colour of the display, through the table of preview/tone.py.
vec3 grass_display(vec3 light) {
    vec3 exposed = max(light * grass_exposure, 0.0);
    vec3 at = (sqrt(exposed / (exposed + 1.0)) * (GRASS_TONE_SIZE - 1.0) + 0.5) / GRASS_TONE_SIZE;
    vec3 rooted = textureLod(grass_tone, at, 0.0).rgb;
    return rooted * rooted;
}
