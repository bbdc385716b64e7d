// SPDX-License-Identifier: MIT
// Godot's entry points. Define GRASS_PLANT, GRASS_GROUND_TINT or GRASS_SHELL as 1.
// The mesh's attributes are in the core's space: CUSTOM0 is a normal and the copy's number, or
// the way that shells rise.

varying vec4 v_place_h;
varying vec4 v_normal_color_h;
varying vec4 v_ground_burn;
varying vec4 v_tint_ramp;
varying vec3 v_soil;
varying vec4 v_facing_gloss;

vec3 grass_in_view(mat4 view, vec3 vector, float is_place) {
    return (view * (grass_placement * vec4(grass_y_up(vector), is_place))).xyz;
}

void vertex() {
    vec3 place = VERTEX;
    vec3 normal = NORMAL;
#if GRASS_PLANT
    // Tiles share their MultiMeshes, and Compatibility has room for few instance uniforms.
    // So a tile's number is a slight stretch of its X axis.
    int number = int(round(((grass_unplacement * MODEL_MATRIX[0]).x - 1.0) * 65536.0));
    vec4 tile = texelFetch(grass_tiles, ivec2(number % 1024, number / 1024), 0);
    GrassRoot root = grass_root_of(vec4(tile.xyz, tile.w + float(INSTANCE_ID)), int(CUSTOM0.w));
    vec3 base = root.origin + root.position;
    GrassPoint point = grass_point(
        root, base, VERTEX, vec4(CUSTOM0.xyz, UV2.x), vec3(UV, UV2.y),
        grass_scale_of(base), grass_eye_from(base), grass_seconds
    );
    place = base;
    vec3 from_eye = (root.origin - grass_eye) + root.position;
    if (point.is_drawn) {
        place += point.offset_h.xyz;
        from_eye += point.offset_h.xyz;
        normal = point.ground_burn.xyz;
        v_place_h = vec4(place, point.offset_h.w);
        v_normal_color_h = point.normal_color_h;
        v_ground_burn = point.ground_burn;
        v_tint_ramp = point.tint_ramp;
        v_soil = root.soil;
        UV = point.uv;
    }
#else
    v_place_h = vec4(place, 1.0 - float(INSTANCE_ID) / grass_layers);
    v_normal_color_h = vec4(normal, 0.0);
#if GRASS_SHELL
    place += CUSTOM0.xyz * (v_place_h.w * grass_shell_height());
#else
    place = grass_nearer(place);
#endif
    vec3 from_eye = place - grass_eye;
#endif
    // Far from the origin, a vertex's own place is too coarse, and would jitter.
    VERTEX = grass_in_view(VIEW_MATRIX, grass_eye, 1.0) + grass_in_view(VIEW_MATRIX, from_eye, 0.0);
    NORMAL = normalize(grass_in_view(VIEW_MATRIX, normal, 0.0));
}

void fragment() {
    vec3 facing = vec3(0.0);
    vec3 normal = normalize(v_normal_color_h.xyz);
#if GRASS_PLANT
    facing = FRONT_FACING ? normal : -normal;
    GrassSurface surface = grass_plant_surface(
        facing, v_place_h.w, v_normal_color_h.w, v_ground_burn, v_tint_ramp, v_soil
    );
#if GRASS_TEXTURED
    vec4 texel = grass_texel(UV);
    surface.albedo *= grass_decoded(texel.rgb);
    surface.alpha = step(0.5, texel.a);
#endif
#else
    vec3 place = v_place_h.xyz;
    vec3 soil = grass_decoded(texture(grass_soil, UV2).rgb) * grass_ground_color;
#if GRASS_SHELL
    GrassSurface surface = grass_shell_surface(
        place, normal, UV, soil, v_place_h.w, grass_layers,
        grass_scale_of(place), grass_eye_from(place), FRAGCOORD.xy, grass_seconds
    );
#else
    GrassSurface surface = grass_ground_tint_surface(
        place, normal, UV, soil, grass_scale_of(place), grass_eye_from(place), distance(place, grass_eye)
    );
    ALPHA = surface.alpha;
#endif
#endif
#if GRASS_SHELL || GRASS_TEXTURED
    if (surface.alpha <= 0.0) {
        discard;
    }
#endif
#if GRASS_UNLIT
    ALBEDO = grass_for_renderer(surface.albedo);
#else
    ALBEDO = grass_for_renderer(surface.albedo * grass_sky_gain(facing));
    NORMAL = normalize(grass_in_view(VIEW_MATRIX, surface.normal, 0.0));
    ROUGHNESS = 1.0;
    SPECULAR = 0.0;
    vec3 seen = grass_in_view(VIEW_MATRIX, facing, 0.0);
    v_facing_gloss = vec4(seen / max(length(seen), 1e-6), surface.gloss);
#endif
}

#if !GRASS_UNLIT
void light() {
    vec3 arriving = LIGHT_COLOR * (ATTENUATION / PI);
    vec3 facing = v_facing_gloss.xyz;
    DIFFUSE_LIGHT += arriving * grass_diffuse(NORMAL, facing, LIGHT) / grass_sky_gain(facing);
    SPECULAR_LIGHT += arriving * (v_facing_gloss.w * grass_highlight(NORMAL, LIGHT, VIEW));
}
#endif
