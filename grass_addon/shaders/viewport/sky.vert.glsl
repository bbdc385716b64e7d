// SPDX-License-Identifier: MIT
// The backdrop of an offscreen picture.

void main() {
    v_light = light;
    gl_Position = corner;
}
