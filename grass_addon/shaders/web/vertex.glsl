// SPDX-License-Identifier: MIT
// Runs at the start of three.js's vertex shader. Define GRASS_PLANT, GRASS_GROUND_TINT or GRASS_SHELL as 1.

attribute vec4 extra;  // A plant's normal and copy's number, or the way that shells rise.
attribute vec4 uvs;  // A plant's UV, height and curl; or the map's and the ground's coordinates.
attribute vec4 chunk;

vec3 grass_place;
vec3 grass_from_eye;  // Far from the origin, the place is too coarse, and would jitter.
vec3 grass_normal;

void grass_main() {
    grass_place = position;
    v_uvs = uvs;
#if GRASS_PLANT
    GrassRoot root = grass_root_of(chunk, int(extra.w));
    vec3 base = root.origin + root.position;
    GrassPoint point = grass_point(
        root, base, position, vec4(extra.xyz, uvs.z), uvs.xyw,
        grass_scale_of(base), grass_eye_from(base), grass_seconds
    );
    grass_place = base;
    grass_from_eye = (root.origin - grass_eye) + root.position;
    grass_normal = root.normal;
    if (point.is_drawn) {
        grass_place += point.offset_h.xyz;
        grass_from_eye += point.offset_h.xyz;
        v_place_h = vec4(grass_place, point.offset_h.w);
        v_normal_color_h = point.normal_color_h;
        v_ground_burn = point.ground_burn;
        v_tint_ramp = point.tint_ramp;
        v_soil = root.soil;
        v_uvs.xy = point.uv;
    }
#else
    grass_normal = normal;
    v_place_h = vec4(position, 1.0 - float(gl_InstanceID) / grass_layers);
    v_normal_color_h = vec4(normal, 0.0);
#if GRASS_SHELL
    grass_place += extra.xyz * (v_place_h.w * grass_shell_height());
#else
    grass_place = grass_nearer(position);
#endif
    grass_from_eye = grass_place - grass_eye;
#endif
}
