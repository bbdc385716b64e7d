// SPDX-License-Identifier: MIT
// One instance is one chunk of a tile. The mesh holds a copy of the plant for each of its roots.

void main() {
    int slot = first_chunk + gl_InstanceID;
    vec4 chunk = texelFetch(chunks, ivec2(slot % GRASS_LIST_WIDTH, slot / GRASS_LIST_WIDTH), 0);
    GrassRoot root = grass_root(int(chunk.w) * GRASS_CHUNK + int(position_copy.w));
    vec3 base = (chunk.xyz - grass_eye) + root.position;
    float scale = grass_scale_at(base);
    vec3 to_eye = grass_to_eye(base);
    float width = grass_width(root.rank, scale, to_eye);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (width > 0.0) {
        GrassPose pose = grass_pose(root, chunk.xy + root.position.xy, seconds);
        GrassVertex shaped = grass_shape(pose, position_copy.xyz, normal_h.xyz, uv_curl.z);
        v_offset = base + shaped.offset + grass_widening(pose, root.normal, position_copy.x, width);
        v_normal = shaped.normal;
        float h = grass_calm_height(normal_h.w, scale, dot(root.normal, to_eye));
        v_albedo_h = vec4(grass_albedo(pose, h), h);
        v_ground_h = vec4(root.normal, normal_h.w);
        gl_Position = grass_project(v_offset);
    }
}
