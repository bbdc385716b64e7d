// SPDX-License-Identifier: MIT

void main() {
    vec3 normal = normalize(v_normal);
    float cover = grass_slope_mask(normal) * grass_ground_tint;
    if (cover <= 0.0) {
        discard;
    }
    float scale = grass_scale_at(v_offset);
    vec3 albedo = grass_turf_albedo(v_offset.xy + grass_eye.xy, scale, grass_range(v_offset));
    color = vec4(grass_display(albedo * grass_matte(normal)), cover);
}
