// SPDX-License-Identifier: MIT
// For fragment shaders only.

// A texel of the plant's texture. Its smaller copies blur thin leaves away, which this makes up for.
vec4 grass_texel(vec2 uv) {
    vec2 size = vec2(textureSize(grass_texture, 0));
    float blur = max(length(dFdx(uv * size)), length(dFdy(uv * size)));
    vec4 texel = texture(grass_texture, clamp(uv, 0.002, 0.998));
    return vec4(texel.rgb, texel.a * (1.0 + 0.09 * clamp(log2(blur), 0.0, 6.0)));
}
