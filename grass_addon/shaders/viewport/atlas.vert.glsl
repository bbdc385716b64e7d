// SPDX-License-Identifier: MIT
// Copies a map into its box of the atlas: a corner and a size, as shares of the whole.

void main() {
    v_at = corner;
    gl_Position = vec4((u_box.xy + corner * u_box.zw) * 2.0 - 1.0, 0.0, 1.0);
}
