// SPDX-License-Identifier: MIT
// Reads the root texture that core/geometry/roots.py and core/geometry/tiles.py write.
// The whole core works in metres and radians, in world space with Z up.

struct GrassRoot {
    vec3 origin;    // Of its tile.
    vec3 position;  // From there.
    vec3 normal;    // Of the ground.
    float rank;     // 0 to 1. Thinning drops high ranks first.
    float seed;     // A whole number of 24 bits.
    float scale;    // Below 1 toward the edge of a mask.
    vec2 map;       // Where it is in the field's own images.
    vec3 soil;      // The ground's linear colour.
};

GrassRoot grass_root(int index) {
    ivec2 texel = ivec2((2 * index) % GRASS_TEXTURE_WIDTH, (2 * index) / GRASS_TEXTURE_WIDTH);
    vec4 first = texelFetch(grass_roots, texel, 0);
    vec4 second = texelFetch(grass_roots, texel + ivec2(1, 0), 0);
    vec3 bytes = floor(second.x / vec3(1.0, 256.0, 65536.0));
    GrassRoot root;
    root.origin = vec3(0.0);
    root.position = first.xyz;
    root.rank = first.w;
    root.normal = normalize(bytes - vec3(bytes.yz * 256.0, 0.0) - 127.0);
    root.seed = second.y;
    float row = floor(second.z / 4096.0);
    root.map = vec2(second.z - row * 4096.0, row) / 4095.0;
    vec4 bits = floor(second.w / vec4(1.0, 32.0, 2048.0, 262144.0));
    bits = (bits - vec4(bits.yzw * vec3(32.0, 64.0, 128.0), 0.0)) / vec4(31.0, 63.0, 127.0, 63.0);
    root.scale = bits.x;
    root.soil = bits.yzw * bits.yzw;
    return root;
}
