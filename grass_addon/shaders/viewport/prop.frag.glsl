// SPDX-License-Identifier: MIT

void main() {
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    color = vec4(grass_display(albedo * grass_matte(normal)), 1.0);
}
