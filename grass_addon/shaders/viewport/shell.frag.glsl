// SPDX-License-Identifier: MIT

void main() {
    vec3 soil = texture(grass_soil, v_uvs.zw).rgb * grass_ground_color;
    vec3 ground = normalize(v_normal);
    vec3 place = v_offset + grass_eye;
    vec3 offset = v_offset + v_lift;
    vec3 to_eye = grass_to_eye(offset);
    float rise = dot(to_eye, ground);
    vec4 slab = vec4((ground * rise - to_eye) * (grass_shell_height() / max(abs(rise), 0.05)), 1.0);
    float jitter = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    float calm = 1.0 - smoothstep(0.35, 1.8, grass_scale_at(offset) * grass_strand_size);
    vec4 disruption = grass_disruption(v_uvs.xy);
    vec2 down = grass_wind_heading * disruption.r + grass_pushed(place, grass_shell_height());
    down = grass_limited(down);
    float size = grass_shell_size(ground, v_uvs.xy, disruption, down);
    size *= grass_left(distance(place, grass_dropoff_centre));
    GrassStrand strand = grass_strand(
        place, ground, v_layer, slab / layers, jitter, size, down, calm * 0.9, grass_seconds
    );
    if (strand.h > 1.0) {
        discard;
    }
    float openness = grass_openness(strand.h);
    vec3 albedo = grass_burnt(grass_albedo(strand.own, soil, strand.h), disruption.b) * openness;
    vec3 normal = grass_strand_normal(strand, ground, calm);
    color = vec4(grass_display(grass_lit(offset, albedo, openness, normal, vec3(0.0), ground)), 1.0);
}
