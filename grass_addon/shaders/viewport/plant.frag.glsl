// SPDX-License-Identifier: MIT

void main() {
    float h = v_ground_h.w;
    vec3 facing = normalize(gl_FrontFacing ? v_normal : -v_normal);
    vec3 normal = grass_shading_normal(facing, v_ground_h.xyz, h);
    vec3 diffuse = grass_sky_light(normal) + grass_backlight * grass_sky_light(-facing);
    diffuse += grass_sun_color * grass_diffuse(normal, facing, grass_sun_direction);
    float highlight = grass_highlight(normal, grass_sun_direction, grass_to_eye(v_offset));
    vec3 light = v_albedo_h.rgb * diffuse * grass_openness(v_albedo_h.w);
    color = vec4(grass_display(light + grass_sun_color * highlight * grass_openness(h)), 1.0);
}
