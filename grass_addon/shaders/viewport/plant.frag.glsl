// SPDX-License-Identifier: MIT

void main() {
    vec4 texel = vec4(1.0);
#if GRASS_TEXTURED
    texel = grass_texel(v_uv);
    if (texel.a < 0.5) {
        discard;
    }
#endif
#if GRASS_CASTING
    color = grass_depth(v_offset_h.xyz - grass_backward * 0.03);  // A blade must not shade itself.
#else
    vec3 facing = normalize(gl_FrontFacing ? v_normal_color_h.xyz : -v_normal_color_h.xyz);
    GrassSurface surface = grass_plant_surface(
        facing, v_offset_h.w, v_normal_color_h.w, v_ground_burn, v_tint_ramp, GRASS_GROUND_COLORED == 1 ? v_soil : vec3(0.0)
    );
    surface.albedo *= texel.rgb;
    color = vec4(grass_toned(grass_lit(v_offset_h.xyz, surface, facing, v_ground_burn.xyz)), 1.0);
#endif
}
