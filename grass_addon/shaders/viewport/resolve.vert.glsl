// SPDX-License-Identifier: MIT
// Instance n lays the nth farthest of a pixel's four samples over the viewport.

void main() {
    v_pass = float(gl_InstanceID);
    v_at = corner * 0.5 + 0.5;
    gl_Position = vec4(corner, 0.0, 1.0);
}
