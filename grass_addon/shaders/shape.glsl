// SPDX-License-Identifier: MIT
// Applies a pose to one vertex of the plant. nodes/look/shape.py restates the bend.

struct GrassVertex {
    vec3 offset;  // From the root.
    vec3 normal;
};

// `position` and `normal` are the straight plant's own. It bends into an arc, and keeps its length.
// `curl` is the share of the bend at this vertex, from 0 at the root to about 1 at the tip.
GrassVertex grass_shape(GrassPose pose, vec3 position, vec3 normal, float curl) {
    float mid_turn = pose.bend * curl * 0.5;
    float sine = sin(mid_turn);
    float cosine = cos(mid_turn);
    vec3 chord = pose.forward * sine + pose.up * cosine;
    chord *= abs(mid_turn) < 0.01 ? 1.0 : sine / mid_turn;
    vec2 turn = vec2(2.0 * sine * cosine, cosine * cosine - sine * sine);
    vec3 forward = pose.forward * turn.y - pose.up * turn.x;
    vec3 up = pose.forward * turn.x + pose.up * turn.y;
    GrassVertex shaped;
    shaped.offset = (pose.side * position.x + forward * position.y + chord * position.z) * pose.size;
    shaped.normal = pose.side * normal.x + forward * normal.y + up * normal.z;
    return shaped;
}

// What to add to a vertex's offset to make the blade `width` times as wide. A wide blade is
// sheared along itself to stay level with the ground: else one corner would stand out of the field.
vec3 grass_widening(GrassPose pose, vec3 ground, vec2 across, float width) {
    vec3 outward = (pose.side * across.x + pose.forward * across.y) * pose.size;
    float rise = dot(outward, ground) / max(dot(pose.up, ground), 0.5);
    return outward * (width - 1.0) - pose.up * (rise * max(width - 1.0, 0.0));
}

// What to add so that a blade seen edge-on keeps some of its width.
vec3 grass_edge_on(GrassPose pose, float across, vec3 to_eye) {
    vec3 sideways = cross(pose.up, to_eye);
    float shown = dot(pose.side, sideways);
    float edge_on = abs(dot(pose.side, to_eye));
    return sideways * (sign(shown) * edge_on * edge_on * grass_edge_widening * across * pose.size);
}

// What to add so that, seen from above, tops lean over the gaps between cards.
vec3 grass_perspective_bend(GrassPose pose, float h) {
    return grass_shear * (max(h - GRASS_KNEE, 0.0) / (1.0 - GRASS_KNEE) * pose.size);
}

// A vertex with all that depends on the view.
GrassVertex grass_vertex(
    GrassRoot root, GrassPose pose, vec3 position, vec3 normal, float curl, float width, vec3 to_eye
) {
    float cut = min(pose.standing / max(curl, 1e-4), 1.0);
    GrassVertex shaped = grass_shape(pose, vec3(position.xy, position.z * cut), normal, curl * cut);
    shaped.offset += grass_widening(pose, root.normal, position.xy, width);
    shaped.offset += grass_edge_on(pose, position.x * width, to_eye);
    shaped.offset += grass_perspective_bend(pose, curl * cut);
    return shaped;
}

// The height that a vertex shades with. Cut grass gets light down to its new top.
float grass_cut_height(GrassPose pose, float h) {
    return min(h / pose.standing, 1.0) * mix(GRASS_CUT_HEIGHT, 1.0, pose.standing);
}
