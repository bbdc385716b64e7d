// SPDX-License-Identifier: MIT
// All of the scene's light on grass.

vec3 grass_soil_at(vec2 uv) {
#if GRASS_GROUND_COLORED
    return texture(grass_soil, uv).rgb * grass_ground_color;
#else
    return vec3(0.0);
#endif
}

// `facing` is the side in view, through which light from behind passes; or zero.
vec3 grass_lit(vec3 offset, GrassSurface surface, vec3 facing, vec3 ground) {
    vec3 albedo = surface.albedo;
#if GRASS_UNLIT
    return albedo;
#else
    vec3 normal = surface.normal;
    vec3 to_eye = grass_to_eye(offset);
    vec3 behind = grass_backlight * grass_sky_light(-facing) * dot(facing, facing);
    vec3 light = albedo * (grass_sky_light(normal) + behind);
    light += grass_sunlight(offset, ground) * (
        albedo * grass_diffuse(normal, facing, grass_sun_direction)
        + surface.gloss * grass_highlight(normal, grass_sun_direction, to_eye)
    );
    for (int index = 0; index < GRASS_LAMPS; index++) {
        GrassLamp lamp = grass_lamp(index, offset);
        light += lamp.color * (
            albedo * grass_diffuse(normal, facing, lamp.to_light)
            + surface.gloss * grass_highlight(normal, lamp.to_light, to_eye)
        );
    }
    return light;
#endif
}
