// SPDX-License-Identifier: MIT

void main() {
    vec3 soil = grass_soil_at(v_uvs.zw);
    vec3 ground = normalize(v_normal);
    vec3 offset = v_offset + v_lift;
    GrassSurface surface = grass_shell_surface(
        v_offset + grass_eye, ground, v_uvs.xy, soil, v_layer, u_layers,
        grass_scale_at(offset), grass_to_eye(offset), gl_FragCoord.xy, grass_seconds
    );
    if (surface.alpha <= 0.0) {
        discard;
    }
    color = vec4(grass_toned(grass_lit(offset, surface, vec3(0.0), ground)), 1.0);
}
