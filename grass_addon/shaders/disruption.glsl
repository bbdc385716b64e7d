// SPDX-License-Identifier: MIT
// What has happened to the grass: painted maps, pushers and their trails.
// nodes/look/disruption.py restates it.

#if GRASS_PAINTED && !GRASS_PACKED
// One of the maps that preview/atlas.py lays side by side. A box is a corner and a size, in texels.
float grass_painted(int index, vec2 map) {
    vec4 box = grass_atlas_box(index);
    vec2 texel = box.xy + clamp(map * box.zw, vec2(0.5), box.zw - 0.5);
    return textureLod(grass_atlas, texel / vec2(textureSize(grass_atlas, 0)), 0.0).r;
}
#endif

// Flatten, cut, burn and growth at a spot of the field's maps.
vec4 grass_disruption_at(vec2 map) {
#if GRASS_PACKED
    return grass_spanning(grass_disruptions, map);
#elif GRASS_PAINTED
    return vec4(grass_painted(0, map), grass_painted(1, map), grass_painted(2, map), grass_painted(3, map));
#else
    return vec4(0.0, 0.0, 0.0, 1.0);
#endif
}

// The share of grass that the masks and the painted density leave. Roots have it already.
float grass_coverage_at(vec2 place, vec2 map) {
#if GRASS_OPEN
    return grass_ground_at(place).share * grass_spanning(grass_density, map).r;
#elif GRASS_MASKED
    return grass_spanning(grass_cover, map).r * grass_spanning(grass_density, map).r;
#else
    return 1.0;
#endif
}

// The share of a plant's height that the mower and the fire have left.
float grass_standing(vec4 disruption) {
    float burnt = smoothstep(GRASS_BURN_SHORTENS_FROM, 1.0, disruption.b);
    return max((1.0 - disruption.g) * mix(1.0, GRASS_BURNT_SIZE, burnt), 1e-3);
}

// From the grass's own colour, through dry yellow, to black.
vec3 grass_burnt(vec3 albedo, float burn) {
    vec3 scorched = mix(GRASS_DRY_COLOR, GRASS_ASH_COLOR, smoothstep(GRASS_BURN_DRY, GRASS_BURN_BLACK, burn));
    return mix(albedo, scorched, smoothstep(0.0, GRASS_BURN_DRY, burn));
}

vec2 grass_limited_push(vec2 push) {
    return push / max(length(push), 1.0);
}

// Which way the pushers press grass of a size at a place. A length of 1 lays it flat.
vec2 grass_pushed(vec3 place, float size) {
    vec2 push = vec2(0.0);
#if GRASS_PUSHED
    for (int index = 0; index < int(grass_pusher_count); index++) {
        vec4 ball = grass_pusher(index);
        vec3 away = place - ball.xyz;
        away.z += clamp(-away.z, 0.0, size * GRASS_PUSH_HEIGHT);
        float reach = ball.w + size * GRASS_PUSH_REACH;
        float amount = 1.0 - smoothstep(ball.w * GRASS_PUSH_CORE, reach, length(away));
        push += away.xy * (amount / max(length(away.xy), ball.w * 0.1));
    }
    // A trail's texel holds its push, and the height and radius of the pusher that passed.
    vec4 trail = grass_spanning(grass_trails, (place.xy - grass_trail_box.xy) * grass_trail_box.zw);
    push += trail.xy * (1.0 - smoothstep(size * 0.5, size, abs(trail.z - place.z) - trail.w));
    push = grass_limited_push(push) * grass_push_strength;
#endif
    return push;
}
