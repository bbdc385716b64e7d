// SPDX-License-Identifier: MIT

void main() {
    float calm = v_normal_calm.w;
    vec3 albedo = grass_burnt(grass_albedo(v_own, v_soil_v.rgb, calm), v_burn) * grass_openness(calm);
#if GRASS_TEXTURED
    vec4 texel = grass_texel(vec2(v_ground_u.w, v_soil_v.w));
    if (texel.a < 0.5) {
        discard;
    }
    albedo *= texel.rgb;
#endif
#if GRASS_CASTING
    color = grass_depth(v_offset_h.xyz - grass_backward * 0.03);  // A blade must not shade itself.
#else
    float h = v_offset_h.w;
    vec3 facing = normalize(gl_FrontFacing ? v_normal_calm.xyz : -v_normal_calm.xyz);
    vec3 normal = grass_shading_normal(facing, v_ground_u.xyz, h);
    vec3 light = grass_lit(v_offset_h.xyz, albedo, grass_openness(h), normal, facing, v_ground_u.xyz);
    color = vec4(grass_display(light), 1.0);
#endif
}
