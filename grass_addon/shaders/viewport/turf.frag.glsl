// SPDX-License-Identifier: MIT

void main() {
    vec3 normal = normalize(v_normal);
    vec3 soil = texture(grass_soil, v_uvs.zw).rgb * grass_ground_color;
    float cover = grass_slope_mask(normal) * grass_covered(v_uvs.xy) * grass_ground_tint;
    if (cover <= 0.0) {
        discard;
    }
    vec2 place = v_offset.xy + grass_eye.xy;
    vec3 albedo = grass_turf_albedo(
        place, soil, grass_disruption(v_uvs.xy), grass_scale_at(v_offset), grass_range(v_offset)
    );
#if !GRASS_UNLIT
    albedo *= grass_matte(v_offset, normal);
#endif
    color = vec4(grass_display(albedo), cover);
}
