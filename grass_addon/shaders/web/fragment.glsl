// SPDX-License-Identifier: MIT
// Runs at the start of three.js's fragment shader, and replaces how its Lambert material is lit.

GrassSurface grass_surface;
vec3 grass_facing;

void grass_main() {
    grass_facing = vec3(0.0);
    vec3 normal = normalize(v_normal_color_h.xyz);
#if GRASS_PLANT
    grass_facing = gl_FrontFacing ? normal : -normal;
    grass_surface = grass_plant_surface(
        grass_facing, v_place_h.w, v_normal_color_h.w, v_ground_burn, v_tint_ramp, v_soil
    );
#if GRASS_TEXTURED
    vec4 texel = grass_texel(v_uvs.xy);
    grass_surface.albedo *= texel.rgb;
    grass_surface.alpha = step(0.5, texel.a);
#endif
#else
    vec3 place = v_place_h.xyz;
    vec3 soil = texture(grass_soil, v_uvs.zw).rgb * grass_ground_color;
#if GRASS_SHELL
    grass_surface = grass_shell_surface(
        place, normal, v_uvs.xy, soil, v_place_h.w, grass_layers,
        grass_scale_of(place), grass_eye_from(place), gl_FragCoord.xy, grass_seconds
    );
#else
    grass_surface = grass_ground_tint_surface(
        place, normal, v_uvs.xy, soil, grass_scale_of(place), grass_eye_from(place), distance(place, grass_eye)
    );
#endif
#endif
#if !GRASS_PLANT || GRASS_TEXTURED
    if (grass_surface.alpha <= 0.0) {
        discard;
    }
#endif
}

vec3 grass_in_view(vec3 vector) {
    vec3 seen = mat3(viewMatrix) * mat3(grass_placement) * grass_y_up(vector);
    return seen / max(length(seen), 1e-6);
}

// What one light gives back. Its vectors are in view space.
vec3 grass_direct(vec3 normal, vec3 to_light, vec3 to_eye) {
    vec3 diffuse = grass_diffuse(normal, grass_in_view(grass_facing), to_light);
    return grass_surface.albedo * diffuse + grass_surface.gloss * grass_highlight(normal, to_light, to_eye);
}
