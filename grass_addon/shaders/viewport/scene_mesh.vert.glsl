// SPDX-License-Identifier: MIT
// The scene's own meshes, where Blender does not draw them for us.

void main() {
    vec3 x = u_placement[0].xyz;
    vec3 y = u_placement[1].xyz;
    vec3 z = u_placement[2].xyz;
    v_normal = mat3(cross(y, z), cross(z, x), cross(x, y)) * normal;
    v_offset = (u_placement * vec4(position, 1.0)).xyz;
    gl_Position = grass_project(v_offset);
}
