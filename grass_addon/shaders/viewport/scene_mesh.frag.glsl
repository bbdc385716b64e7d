// SPDX-License-Identifier: MIT

void main() {
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
#if GRASS_CASTING
    color = grass_depth(v_offset) + u_albedo.r * 1e-12;  // An unused constant could not be set.
#else
    color = vec4(grass_toned(u_albedo * grass_matte(v_offset, normal)), 1.0);
#endif
}
