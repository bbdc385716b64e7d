// SPDX-License-Identifier: MIT
// All that is the same for every vertex of a blade. nodes/look/pose.py restates it.

struct GrassPose {
    vec3 side;  // The blade's local X, Y and Z.
    vec3 forward;
    vec3 up;
    float size;
    float bend;  // Radians from root to tip, toward `forward`.
    float ramp_share;  // A vertex's colour is ramp * ramp_share + tint.
    vec3 tint;
    float standing;  // All above this share of the height is gone.
    float burn;
};

// Turns a vector by the shortest rotation that takes Z to `axis`.
vec3 grass_swing(vec3 vector, vec3 axis) {
    vec3 pivot = vec3(-axis.y, axis.x, 0.0);
    vec3 turned = cross(pivot, vector);
    return vector + turned + cross(pivot, turned) / max(1.0 + axis.z, 1e-6);
}

// Tilts `up` toward `lean`, by its length in radians.
vec3 grass_leaned(vec3 up, vec3 lean) {
    vec3 level = lean - up * dot(lean, up);
    float amount = max(length(level), 1e-8);
    float angle = min(amount, GRASS_MOST_LEAN);
    return up * cos(angle) + level * (sin(angle) / amount);
}

GrassPose grass_blade_pose(GrassRoot root, vec3 base, float seconds) {
    vec2 place = base.xy;
    vec4 disruption = grass_disruption_at(root.map);
    vec3 form = fract(root.seed / vec3(256.0, 4096.0, 32768.0));
    vec3 kind = fract(root.seed / vec3(262144.0, 2097152.0, 16777216.0));
    float turn = form.x;
    float tilt = form.y;
    float curl = form.z;
    float shade = kind.x;
    float dry = kind.y;
    float tall = kind.z;

    vec3 patches = grass_noise_patches(place);
    vec3 clump = grass_repeating(grass_clumps, place / (grass_clump_size * GRASS_CLUMPS)).rgb;
    clump = (clump - 0.5) * grass_clumping;
    vec2 wind = grass_wind_push(place, vec2(shade, tilt), seconds);

    GrassPose pose;
    pose.size = mix(grass_size_small, grass_size_large, patches.r);
    pose.size *= 1.0 + grass_size_random * (tall * (0.5 + tall * tall) - 0.5);
    pose.size *= (1.0 + clump.z) * root.scale * disruption.a;
    pose.standing = grass_standing(disruption);
    pose.burn = disruption.b;

    float yaw = turn * 6.2831853;
    vec2 forward = vec2(-sin(yaw), cos(yaw));
    vec2 down = normalize(grass_wind_heading + forward * GRASS_FLATTEN_SPREAD) * disruption.r;
    down = grass_limited_push(down + grass_pushed(base, pose.size * pose.standing));
    float free = 1.0 - length(down);
    wind *= free * pose.standing;
    vec2 lean = (forward * (grass_lean * tilt) + clump.xy * 2.0) * free
        + wind * GRASS_WIND_LEAN + down * GRASS_FLAT;
    pose.bend = grass_bend * (1.0 + 2.0 * curl) * free + dot(wind, forward);
    pose.bend = clamp(pose.bend, -GRASS_MOST_BEND, GRASS_MOST_BEND);
    vec3 upright = normalize(mix(vec3(0.0, 0.0, 1.001), root.normal, grass_align));
    pose.up = grass_leaned(upright, vec3(lean, 0.0));
    pose.forward = grass_swing(vec3(forward, 0.0), pose.up);
    pose.side = cross(pose.forward, pose.up);

    float age = (grass_patch_age(patches) + clump.z * GRASS_CLUMP_AGE) * grass_patch_color;
    float cubed = dry * dry * dry;
    age += grass_color_random * (cubed * cubed * GRASS_RANDOM_AGE_RANGE - GRASS_RANDOM_AGE_OFFSET);
    age = clamp(age, 0.0, 1.0);
    float brightness = 1.0 + grass_color_random * (shade - 0.5) * GRASS_RANDOM_BRIGHTNESS;
    pose.ramp_share = (1.0 - age) * brightness;
    pose.tint = grass_color_old * (age * brightness) + grass_sheen(wind);
    return pose;
}
