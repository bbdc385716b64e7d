// SPDX-License-Identifier: MIT
// Each sample meets the scene's depth on its own. Alphas of 1, 1/2, 1/3 and 1/4 leave each that
// passes a quarter of the pixel.

void main() {
    vec2 size = vec2(textureSize(u_depths, 0));
    vec2 centre = floor(v_at * size * 0.5) * 2.0 + 1.0;
    vec4 depth = textureGather(u_depths, centre / size);
    vec4 farther = step(depth, depth.xxxx) * vec4(0.0, 1.0, 1.0, 1.0);
    farther += vec4(float(depth.y > depth.x), 0.0, step(depth.zw, depth.yy));
    farther += vec4(1.0 - step(depth.zz, depth.xy), 0.0, step(depth.w, depth.z));
    farther += vec4(1.0 - step(depth.www, depth.xyz), 0.0);
    vec4 chosen = step(abs(farther - v_pass), vec4(0.5));
    float chosen_depth = dot(chosen, depth);
    if (chosen_depth >= 1.0) {
        discard;
    }
    vec2 corner = vec2(chosen.y + chosen.z, chosen.x + chosen.y);
    color = vec4(texelFetch(u_colors, ivec2(centre - 1.0 + corner), 0).rgb, 1.0 / (v_pass + 1.0));
    gl_FragDepth = chosen_depth;
}
