// SPDX-License-Identifier: MIT
// One instance is one chunk of a tile. The mesh holds a copy of the plant for each of its roots.

void main() {
    int slot = first_chunk + gl_InstanceID;
    vec4 chunk = texelFetch(chunks, ivec2(slot % GRASS_LIST_WIDTH, slot / GRASS_LIST_WIDTH), 0);
    GrassRoot root = grass_root_of(chunk, int(position_copy.w));
    vec3 base = (root.origin - grass_eye) + root.position;
    GrassPoint point = grass_point(
        root, root.origin + root.position, position_copy.xyz, normal_h, uv_curl,
        grass_scale_at(base), grass_to_eye(base), grass_seconds
    );
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (point.is_drawn) {
        v_offset_h = point.offset_h + vec4(base, 0.0);
        v_normal_calm = point.normal_calm;
        v_ground_burn = point.ground_burn;
        v_own = point.own;
        v_soil = root.soil;
        v_uv = point.uv;
        gl_Position = grass_project(v_offset_h.xyz);
    }
}
