// SPDX-License-Identifier: MIT
// One instance is one layer. The top comes first, and hides what it can of the others.

void main() {
    v_layer = 1.0 - float(gl_InstanceID) / u_layers;
    v_offset = position - grass_eye;
    v_normal = normal;
    v_uvs = uvs;
    v_lift = extrusion_normal * (v_layer * grass_shell_height());
    gl_Position = grass_project(v_offset + v_lift);
}
