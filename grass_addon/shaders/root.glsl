// SPDX-License-Identifier: MIT
// Reads the root texture that core/roots.py and core/tiles.py write.
// The whole core works in metres and radians, in world space with Z up.

struct GrassRoot {
    vec3 position;  // From its tile's origin.
    vec3 normal;    // Of the ground.
    float rank;     // 0 to 1. Thinning drops high ranks first.
    float seed;     // A whole number of 24 bits.
    float scale;    // Below 1 toward the edge of a mask.
};

GrassRoot grass_root(int index) {
    ivec2 texel = ivec2((2 * index) % GRASS_TEXTURE_WIDTH, (2 * index) / GRASS_TEXTURE_WIDTH);
    vec4 first = texelFetch(grass_roots, texel, 0);
    vec4 second = texelFetch(grass_roots, texel + ivec2(1, 0), 0);
    vec3 bytes = floor(second.x / vec3(1.0, 256.0, 65536.0));
    GrassRoot root;
    root.position = first.xyz;
    root.rank = first.w;
    root.normal = normalize(bytes - vec3(bytes.yz * 256.0, 0.0) - 127.0);
    root.seed = second.y;
    root.scale = floor(second.w) / 63.0;
    return root;
}
