// SPDX-License-Identifier: MIT
// What all of the viewport's programs share. An offset is a world position less the eye's.

vec4 grass_project(vec3 offset) {
    return vec4(offset, 1.0) * mat4(grass_clip_x, grass_clip_y, grass_clip_z, grass_clip_w);
}

// Pixels that one metre covers.
float grass_scale_at(vec3 offset) {
    return grass_focal / mix(1.0, max(length(offset), 1e-3), grass_perspective);
}

// Metres from the eye. Without perspective, the height of the view stands in for that.
float grass_range(vec3 offset) {
    return grass_perspective > 0.5 ? length(offset) : 2.0 / length(grass_clip_y.xyz);
}

vec3 grass_to_eye(vec3 offset) {
    return grass_perspective > 0.5 ? -normalize(offset) : grass_backward;
}

// The world's irradiance over pi.
vec3 grass_sky_light(vec3 normal) {
    vec3 sloped = grass_ambient_x * normal.x + grass_ambient_y * normal.y;
    return max(grass_ambient + sloped + (grass_ambient_z + grass_ambient_zz * normal.z) * normal.z, 0.0);
}

// Lamps are point lights with a cone. A further sun is a very distant one.
struct GrassLamp {
    vec3 to_light;
    vec3 color;  // Irradiance over pi.
};

GrassLamp grass_lamp(int index, vec3 offset) {
    vec4 place = grass_lamp_row(3 * index);  // W is the squared radius, or below 0 for a sun.
    vec4 axis = grass_lamp_row(3 * index + 1);
    vec4 power = grass_lamp_row(3 * index + 2);
    vec3 way = place.w < 0.0 ? axis.xyz : place.xyz - offset;
    GrassLamp lamp;
    lamp.to_light = normalize(way);
    float cone = smoothstep(axis.w, power.w, dot(lamp.to_light, axis.xyz));
    lamp.color = power.rgb * (cone / (dot(way, way) + max(place.w, 0.0)));
    return lamp;
}

// How much of the sun reaches a spot of a shadow map: XY across it, and Z its depth.
float grass_shadow_test(sampler2D depths, vec3 spot) {
    if (max(abs(spot.x - 0.5), abs(spot.y - 0.5)) > 0.499) {
        return 1.0;
    }
    vec2 at = spot.xy * GRASS_SHADOW_SIZE - 0.5;
    vec4 lit = step(spot.z, textureGather(depths, (floor(at) + 1.0) / GRASS_SHADOW_SIZE));
    vec2 rows = mix(lit.wx, lit.zy, fract(at.x));
    return mix(rows.x, rows.y, fract(at.y));
}

// The sun's light at an offset. The look-up moves a texel or two off the ground, against acne.
vec3 grass_sunlight(vec3 offset, vec3 ground) {
#if GRASS_SHADOWS
    vec3 away = ground + grass_sun_direction;
    mat3 axes = mat3(grass_sun_x, grass_sun_y, grass_sun_direction);
    vec3 spot = offset * axes;
    vec3 bias = away * axes * (1.5 / GRASS_SHADOW_SIZE);
    vec3 near = (spot - grass_near_map.xyz) / grass_near_map.w + bias;
    if (max(abs(near.x), abs(near.y)) < 0.495) {
        return grass_sun_color * grass_shadow_test(u_near_map, vec3(near.xy + 0.5, -near.z));
    }
    vec3 far = (spot - grass_far_map.xyz) / grass_far_map.w + bias;
    return grass_sun_color * grass_shadow_test(u_far_map, vec3(far.xy + 0.5, -far.z));
#else
    return grass_sun_color;
#endif
}

// The light that a matte surface gives back, for an albedo of 1.
vec3 grass_matte(vec3 offset, vec3 normal) {
    vec3 light = grass_sunlight(offset, normal) * max(dot(normal, grass_sun_direction), 0.0);
    for (int index = 0; index < GRASS_LAMPS; index++) {
        GrassLamp lamp = grass_lamp(index, offset);
        light += lamp.color * max(dot(normal, lamp.to_light), 0.0);
    }
    return light + grass_sky_light(normal);
}

// From scene light to the linear colour of the display, through the table of preview/tone.py.
vec3 grass_toned(vec3 light) {
    vec3 exposed = max(light * grass_exposure, 0.0);
    vec3 at = (sqrt(exposed / (exposed + 1.0)) * (GRASS_TONE_SIZE - 1.0) + 0.5) / GRASS_TONE_SIZE;
    vec3 rooted = textureLod(grass_tone, at, 0.0).rgb;
    return rooted * rooted;
}

// What a shadow map holds: the depth along the sun's rays, in widths of the map.
vec4 grass_depth(vec3 offset) {
    return vec4(-dot(offset, grass_backward) * grass_focal / GRASS_SHADOW_SIZE);
}
