// SPDX-License-Identifier: MIT
// One instance is one chunk of a tile. The mesh holds a copy of the plant for each of its roots.

void main() {
    int slot = u_first_chunk + gl_InstanceID;
    vec4 chunk = texelFetch(u_chunks, ivec2(slot % GRASS_LIST_WIDTH, slot / GRASS_LIST_WIDTH), 0);
    GrassRoot root = grass_root_of(chunk, int(position_copy.w));
    vec3 base = (root.origin - grass_eye) + root.position;
    float scale = grass_scale_at(base);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    // Much of a near tile is out of view. Far blades may be widened.
    vec4 clip = grass_project(base);
    float reach = grass_reach + grass_plant_width * (scale > 1.3 * grass_full_scale ? 1.0 : 1.2 / GRASS_LEAST_KEPT);
    vec2 margin = reach * (vec2(length(grass_clip_x.xyz), length(grass_clip_y.xyz)) + grass_perspective);
    if (any(greaterThan(abs(clip.xy), clip.w + margin))) {
        return;
    }
    GrassPoint point = grass_point(
        root, root.origin + root.position, position_copy.xyz, normal_h, uv_curl,
        scale, grass_to_eye(base), grass_seconds
    );
    if (point.is_drawn) {
        v_offset_h = point.offset_h + vec4(base, 0.0);
        v_normal_color_h = point.normal_color_h;
        v_ground_burn = point.ground_burn;
        v_tint_ramp = point.tint_ramp;
        v_soil = root.soil;
        v_uv = point.uv;
        gl_Position = grass_project(v_offset_h.xyz);
    }
}
