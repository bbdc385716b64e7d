// SPDX-License-Identifier: MIT
// The backdrop of an offscreen picture.

void main() {
    v_offset = ray;
    gl_Position = vec4(corner, 0.0, 1.0);
}
