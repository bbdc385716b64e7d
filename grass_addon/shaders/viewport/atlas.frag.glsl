// SPDX-License-Identifier: MIT

void main() {
    color = texelFetch(u_map, ivec2(v_at * vec2(textureSize(u_map, 0))), 0);
}
