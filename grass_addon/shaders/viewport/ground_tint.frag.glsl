// SPDX-License-Identifier: MIT

void main() {
    vec3 soil = grass_soil_at(v_uvs.zw);
    GrassSurface surface = grass_ground_tint_surface(
        v_offset + grass_eye, normalize(v_normal), v_uvs.xy, soil,
        grass_scale_at(v_offset), grass_to_eye(v_offset), grass_range(v_offset)
    );
#if GRASS_MASKED
    if (surface.alpha <= 0.0) {
        discard;
    }
#endif
#if !GRASS_UNLIT
    surface.albedo *= grass_matte(v_offset, surface.normal);
#endif
    color = vec4(grass_toned(surface.albedo), surface.alpha);
}
