// SPDX-License-Identifier: MIT

void main() {
    color = vec4(grass_toned(v_light), 1.0);
}
