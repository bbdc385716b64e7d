// SPDX-License-Identifier: MIT
// One wind for all styles. nodes/look/wind.py restates it.

// The flow image as it drifts. A loop fades to where it was one period earlier, and so to its start.
vec2 grass_drifting(vec2 at, vec2 velocity, float seconds) {
    if (grass_loop_seconds <= 0.0) {
        return grass_repeating(grass_flow, at + velocity * seconds).rg;
    }
    float phase = fract(seconds / grass_loop_seconds);
    vec2 late = grass_repeating(grass_flow, at + velocity * (phase * grass_loop_seconds)).rg - 0.5;
    vec2 early = grass_repeating(grass_flow, at + velocity * ((phase - 1.0) * grass_loop_seconds)).rg - 0.5;
    return 0.5 + mix(late, early, phase) / length(vec2(phase, 1.0 - phase));
}

// The gust at a place: XY is its push along the world's axes, and Z its force from 0 to 1.
vec3 grass_gust(vec2 place, float seconds) {
    vec2 along = grass_wind_heading;
    vec2 across = vec2(-along.y, along.x);
    vec2 spread = place * min(grass_wind_randomness * 4.0, 1.0);
    vec2 front = vec2(dot(spread, along), dot(spread, across) * GRASS_GUST_ASPECT);
    float span = grass_wind_gust_size * GRASS_FEATURES;
    vec2 flow = grass_drifting(front / span, vec2(-grass_wind_speed / span, 0.0), seconds);
    vec2 push = along * mix(0.5, flow.x * flow.x * GRASS_GUST_PEAK, grass_wind_gusts);
    return vec3(push + across * ((flow.y - 0.5) * grass_wind_gusts * 0.5), flow.x);
}

// Radians of lean along the world's X and Y. Each blade flutters, most of all in a gust.
vec2 grass_wind_push(vec2 place, vec2 randoms, float seconds) {
    vec3 gust = grass_gust(place, seconds);
    vec2 velocity = grass_wind_flutter_speed * GRASS_FLUTTER_DRIFT;
    vec2 sway = grass_drifting(randoms * grass_wind_randomness, velocity, seconds) - 0.5;
    return (gust.xy + sway * (grass_wind_flutter * (0.5 + gust.z))) * grass_wind_strength;
}

// Linear colour to add where the wind bends the grass.
vec3 grass_sheen(vec2 wind) {
    return grass_wind_highlight * clamp(length(wind) - grass_wind_highlight_from, 0.0, 1.0) * GRASS_SHEEN_COLOR;
}
