// SPDX-License-Identifier: MIT

void main() {
    v_offset = position - grass_eye;
    v_normal = normal;
    v_uvs = uvs;
    // It lies on the ground, so it is drawn a little nearer: by more than depth buffers round.
    vec3 nearer = grass_perspective > 0.5 ? v_offset * 0.9995 : v_offset + grass_backward * 0.003;
    // A triangle that is kilometres wide is less exact, even next to the eye.
    gl_Position = grass_project(nearer + normal * (length(v_offset) * 3e-6));
    gl_Position.z -= 2.5e-7 * gl_Position.w;
}
