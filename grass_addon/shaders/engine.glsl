// SPDX-License-Identifier: MIT
// What Godot and three.js share. They have Y up, where the core has Z.

vec3 grass_y_up(vec3 vector) {
    return vec3(vector.x, vector.z, -vector.y);
}

// Pixels that one metre covers at a place. The host's script sets the view, in the core's space.
float grass_scale_of(vec3 place) {
    return grass_focal / mix(1.0, max(distance(place, grass_eye), 1e-3), grass_perspective);
}

vec3 grass_eye_from(vec3 place) {
    return grass_perspective > 0.5 ? normalize(grass_eye - place) : grass_backward;
}

// The ground tint lies on the ground, so it is drawn a little nearer than that.
vec3 grass_nearer(vec3 place) {
    return place + grass_eye_from(place) * (0.003 + 0.0005 * distance(place, grass_eye));
}

// Engines light a surface from the sky by its albedo alone. This adds the sky behind a blade.
vec3 grass_sky_gain(vec3 facing) {
    return vec3(1.0) + grass_backlight * dot(facing, facing);
}
