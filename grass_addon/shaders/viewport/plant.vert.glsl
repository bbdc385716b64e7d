// SPDX-License-Identifier: MIT
// One instance is one chunk of a tile. The mesh holds a copy of the plant for each of its roots.

void main() {
    int slot = first_chunk + gl_InstanceID;
    vec4 chunk = texelFetch(chunks, ivec2(slot % GRASS_LIST_WIDTH, slot / GRASS_LIST_WIDTH), 0);
    GrassRoot root = grass_root(int(chunk.w) * GRASS_CHUNK + int(position_copy.w));
    vec3 base = (chunk.xyz - grass_eye) + root.position;
    float scale = grass_scale_at(base);
    vec3 to_eye = grass_to_eye(base);
    float left = grass_left(distance(chunk.xyz + root.position, grass_dropoff_centre));
    float width = grass_width(root.rank / left, scale, to_eye);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (width > 0.0) {
        GrassPose pose = grass_pose(root, chunk.xyz + root.position, grass_seconds);
        pose.size *= grass_dropoff_size(root.rank, left);
        GrassVertex shaped = grass_vertex(
            root, pose, position_copy.xyz, normal_h.xyz, uv_curl.z, width, to_eye
        );
        float h = grass_cut_height(pose, normal_h.w);
        v_offset_h = vec4(base + shaped.offset, h);
        v_normal_calm = vec4(shaped.normal, grass_calm_height(h, scale, dot(root.normal, to_eye)));
        v_ground_u = vec4(root.normal, uv_curl.x);
        // What is left of a cut card shows all of its picture. The foot alone would be a solid bar.
        v_soil_v = vec4(root.soil, mix(uv_curl.y, min(normal_h.w / pose.standing, 1.0), grass_v_is_height * step(pose.standing, 0.999)));
        v_burn = pose.burn;
        v_own = vec4(pose.tint, pose.keep);
        gl_Position = grass_project(v_offset_h.xyz);
    }
}
