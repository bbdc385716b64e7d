// SPDX-License-Identifier: MIT

void main() {
    // Irradiance varies with direction two thirds as much as the sky that causes it.
    color = vec4(grass_display(grass_sky_light(normalize(v_offset) * 1.5)), 1.0);
}
