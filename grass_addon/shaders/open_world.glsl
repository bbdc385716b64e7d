// SPDX-License-Identifier: MIT
// Where roots come from: a stored tile, or an open world's repeat tile and terrain.
// core/open_world/heightfield.py describes the terrain. nodes/look/open_world.py restates this file.

#if GRASS_OPEN

struct GrassGround {
    float height;
    float share;  // That the masks leave.
    bool is_solid;
    vec3 normal;
    vec2 uv;
};

vec4 grass_terrain_texel(int index) {
    return texelFetch(grass_terrain, ivec2(index % GRASS_TERRAIN_WIDTH, index / GRASS_TERRAIN_WIDTH), 0);
}

GrassGround grass_ground_at(vec2 place) {
    vec2 at = (place - grass_terrain_grid.xy) / grass_terrain_grid.z;
    vec2 page = clamp(floor(at), 0.0, grass_terrain_grid.w - 1.0);
    vec2 entry = floor(grass_terrain_texel(GRASS_TERRAIN_TABLE + int(page.x + page.y * grass_terrain_grid.w)).xy);
    vec2 within = (at - page) * entry.y;
    vec2 cell = clamp(floor(within), 0.0, entry.y - 1.0);
    vec2 part = within - cell;
    int row = int(entry.y) + 1;
    int first = int(entry.x) + int(cell.x) + int(cell.y) * row;
    vec4 a = grass_terrain_texel(first);
    vec4 b = grass_terrain_texel(first + 1);
    vec4 c = grass_terrain_texel(first + row);
    vec4 d = grass_terrain_texel(first + row + 1);
    vec4 weights = vec2(1.0 - part.x, part.x).xyxy * vec2(1.0 - part.y, part.y).xxyy;
    vec4 bytes = vec4(a.y, b.y, c.y, d.y);
    vec4 normal_x = floor(bytes / 256.0);
    vec4 normal_y = floor(bytes / 65536.0);
    vec4 shares = bytes - normal_x * 256.0;
    vec4 solid = step(128.0, shares);
    vec2 level = vec2(dot(normal_x - normal_y * 256.0, weights), dot(normal_y, weights)) / 127.0 - 1.0;
    vec4 blend = mix(mix(a, b, part.x), mix(c, d, part.x), part.y);

    GrassGround ground;
    ground.height = blend.x;
    ground.share = dot(shares - solid * 128.0, weights) / 127.0;
    vec2 outside = abs(place - clamp(place, grass_terrain_bounds.xy, grass_terrain_bounds.zw));
    ground.is_solid = dot(solid, solid) > 3.5 && outside.x + outside.y == 0.0;
    ground.normal = vec3(level, sqrt(max(1.0 - dot(level, level), 0.0)));
    ground.uv = blend.zw;
    return ground;
}

uint grass_hashed(uint number) {
    uint rest = number % uint(GRASS_HASH);
    return rest * rest % uint(GRASS_HASH);
}

// A chunk's XY is its block's corner, and Z the block's side. Its roots take turns among the cells.
// Each cell shifts and mirrors the repeat tile, and reseeds it, so that no two look alike.
GrassRoot grass_root_of(vec4 chunk, int copy) {
    int number = int(chunk.w) * GRASS_CHUNK + copy;
    int bits = int(log2(chunk.z / grass_patch_side) + 0.5);
    vec2 corner = chunk.xy + vec2(ivec2(number, number >> bits) & ivec2((1 << bits) - 1)) * grass_patch_side;
    uvec2 cell = uvec2(ivec2(floor(corner / grass_patch_side + 0.5)) + ivec2(GRASS_HASH * 65536));
    uint first = grass_hashed(grass_hashed(cell.x + 1237u) + cell.y);
    uint second = grass_hashed(first + cell.x);
    uint third = grass_hashed(second + cell.y);
    uint fourth = grass_hashed(third + first);

    GrassRoot root = grass_root(number >> (2 * bits));
    vec2 spot = fourth % 2u == 0u ? root.position.xy : root.position.yx;
    spot *= vec2(uvec2(first, fourth / 2u) % uvec2(2u)) * 2.0 - 1.0;
    spot = fract(spot + vec2(uvec2(second, third)) / float(GRASS_HASH)) * grass_patch_side;
    // The ranks rise in even steps, and the repeat tile's Z is that step.
    bool is_padding = root.position.z == 0.0;
    root.rank += root.position.z * (float(fourth) + 0.5) / float(GRASS_HASH);
    uint choices = uint(GRASS_PLANT_CHOICES);
    uint seed = uint(root.seed);
    seed = seed % choices + (seed / choices + first * 16u + third) % (16777216u / choices) * choices;
    root.seed = float(seed);

    GrassGround ground = grass_ground_at(corner + spot);
    root.origin = vec3(corner, 0.0);
    root.position = vec3(spot, ground.height);
    root.normal = ground.normal;
    root.rank *= max(ground.normal.z, 1.0 / GRASS_MOST_STRETCH);
    vec4 base = vec4(corner + spot, ground.height, 1.0);
    root.map = vec2(dot(base, grass_map_u), dot(base, grass_map_v));
    float share = ground.share * grass_spanning(grass_density, root.map).r;
    root.scale = GRASS_MASK_EDGE_SIZE + (1.0 - GRASS_MASK_EDGE_SIZE) * share;
    if (is_padding || !ground.is_solid || float(seed % uint(GRASS_HASH)) + 0.5 >= share * float(GRASS_HASH)) {
        root.rank = 2.0;
    }
#if GRASS_GROUND_COLORED
    root.soil = GRASS_LINEAR(grass_repeating(grass_soil, ground.uv).rgb) * grass_ground_color;
#endif
    return root;
}

#else

// A chunk's XYZ is its tile's origin, and W its number.
GrassRoot grass_root_of(vec4 chunk, int copy) {
    GrassRoot root = grass_root(int(chunk.w) * GRASS_CHUNK + copy);
    root.origin = chunk.xyz;
    return root;
}

#endif
