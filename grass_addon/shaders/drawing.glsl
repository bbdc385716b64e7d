// SPDX-License-Identifier: MIT
// What every target draws with: a plant's vertex, and a fragment of the ground tint or of a shell.
// `scale` is the pixels that one metre covers, and `to_eye` is a unit vector.

struct GrassPoint {
    bool is_drawn;
    vec4 offset_h;  // From the root; and the height for the normal and the highlight.
    vec4 normal_color_h;  // And the height for the colour.
    vec4 ground_burn;  // The ground's normal.
    vec4 tint_ramp;  // RGB is the tint, and W the ramp's share.
    vec2 uv;
};

struct GrassSurface {
    vec3 albedo;  // With the occlusion in it.
    vec3 normal;
    float gloss;
    float alpha;
};

// `base` is the root in the world. The three vectors after it are the plant's vertex.
GrassPoint grass_point(
    GrassRoot root, vec3 base, vec3 position, vec4 normal_h, vec3 uv_curl,
    float scale, vec3 to_eye, float seconds
) {
    float density = grass_dropoff_density(distance(base, grass_dropoff_centre));
    float width = grass_width(root.rank / density, scale, to_eye);
    GrassPoint point;
    point.is_drawn = width > 0.0;
    if (point.is_drawn) {
        GrassPose pose = grass_blade_pose(root, base, seconds);
        pose.size *= grass_dropoff_size(root.rank, density);
        GrassVertex shaped = grass_vertex(root, pose, position, normal_h.xyz, uv_curl.z, width, to_eye);
        float h = grass_cut_height(pose, normal_h.w);
        point.offset_h = vec4(shaped.offset, h);
        point.normal_color_h = vec4(shaped.normal, grass_anti_shimmer_height(h, scale, dot(root.normal, to_eye)));
#if GRASS_OPEN
        float distant = 1.0 - grass_horizon(grass_relative(scale, to_eye.z) * GRASS_DISTANT_LEAD);
        point.offset_h.w = mix(h, 1.0, distant);
        point.normal_color_h.w = mix(point.normal_color_h.w, GRASS_DISTANT_HEIGHT, distant);
#endif
        point.ground_burn = vec4(root.normal, pose.burn);
        point.tint_ramp = vec4(pose.tint, pose.ramp_share);
        // What is density of a cut card shows all of its picture. The foot alone would be a solid bar.
        float squeezed = grass_v_is_height * step(pose.standing, 0.999);
        point.uv = vec2(uv_curl.x, mix(uv_curl.y, min(normal_h.w / pose.standing, 1.0), squeezed));
    }
    return point;
}

// From the parts of a GrassPoint between its vertices. `facing` is the normal of the side in view.
GrassSurface grass_plant_surface(
    vec3 facing, float h, float color_h, vec4 ground_burn, vec4 tint_ramp, vec3 soil
) {
    GrassSurface surface;
    surface.albedo = grass_burnt(grass_albedo(tint_ramp, soil, color_h), ground_burn.w)
        * grass_ambient_occlusion(color_h);
    surface.normal = grass_shading_normal(facing, ground_burn.xyz, h);
    surface.gloss = grass_ambient_occlusion(h);
    surface.alpha = 1.0;
    return surface;
}

GrassSurface grass_ground_tint_surface(
    vec3 place, vec3 ground, vec2 map, vec3 soil, float scale, vec3 to_eye, float metres
) {
    GrassSurface surface;
    vec4 disruption = grass_disruption_at(map);
    float blades = grass_horizon(grass_relative(scale, to_eye.z) * GRASS_DISTANT_LEAD);
    surface.albedo = vec3(0.0);
    if (blades > 0.001) {
        surface.albedo = grass_ground_tint_albedo(place.xy, soil, disruption, scale, metres) * blades;
    }
#if GRASS_OPEN
    if (blades < 0.999) {
        float steepness = abs(dot(ground, to_eye));
        surface.albedo += grass_distant_albedo(place.xy, soil, disruption, scale, steepness) * (1.0 - blades);
    }
#endif
    surface.normal = ground;
    surface.gloss = 0.0;
    surface.alpha = grass_slope_mask(ground) * grass_coverage_at(place.xy, map) * grass_ground_tint;
    return surface;
}

// `place` is on the ground, below a layer at `layer` of the full height. `pixel` seeds a dither.
GrassSurface grass_shell_surface(
    vec3 place, vec3 ground, vec2 map, vec3 soil, float layer, float layers,
    float scale, vec3 to_eye, vec2 pixel, float seconds
) {
    float rise = dot(to_eye, ground);
    vec4 slab = vec4((ground * rise - to_eye) * (grass_shell_height() / max(abs(rise), 0.05)), 1.0);
    float jitter = fract(dot(floor(pixel), vec2(0.7548777, 0.5698403)));
    float anti_shimmer = 1.0 - smoothstep(0.35, 1.8, scale * grass_strand_size);
    vec4 disruption = grass_disruption_at(map);
    vec2 down = grass_wind_heading * disruption.r + grass_pushed(place, grass_shell_height());
    down = grass_limited_push(down);
    float size = grass_shell_size(place.xy, ground, map, disruption, down);
    size *= grass_dropoff_density(distance(place, grass_dropoff_centre));
    GrassStrand strand = grass_strand(
        place, ground, layer, slab / layers, jitter, size, down, anti_shimmer * 0.9, seconds
    );
    GrassSurface surface;
    surface.alpha = step(strand.h, 1.0);
    if (surface.alpha > 0.0) {
        surface.gloss = grass_ambient_occlusion(strand.h);
        surface.albedo = grass_burnt(grass_albedo(strand.tint_ramp, soil, strand.h), disruption.b) * surface.gloss;
        surface.normal = grass_strand_normal(strand, ground, anti_shimmer);
    }
    return surface;
}
