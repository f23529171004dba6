#version 330 core
// A pale disc that fades into the background, with a grid and the shadow on it. The result is premultiplied.

in vec2 v_square;
uniform vec3 u_square_to_cells;  // offset, scale
uniform vec3 u_square_to_shadow; // offset, scale
uniform vec3 u_axis_colors[2];
uniform sampler2D u_shadow;
uniform float u_grid_strength;
uniform float u_shadow_strength;
out vec4 o_color;

// How much of a pixel each family of lines covers. They fade before they crowd into moire.
vec2 lines(vec2 cells) {
    vec2 width = fwidth(cells);
    return clamp(1.0 - abs(fract(cells + 0.5) - 0.5) / width, 0.0, 1.0) * (1.0 - smoothstep(0.08, 0.35, width));
}

vec4 over(vec4 below, vec3 color, float alpha) {
    return vec4(color, 1.0) * alpha + below * (1.0 - alpha);
}

void main() {
    vec2 cells = u_square_to_cells.xy + v_square * u_square_to_cells.z;
    vec2 minor = lines(cells);
    vec2 major = lines(cells / 10.0);
    vec2 axes = clamp(1.2 - abs(cells) / fwidth(cells), 0.0, 1.0);
    float grid = max(0.10 * max(minor.x, minor.y), 0.24 * max(major.x, major.y));

    vec4 color = vec4(0.075, 0.080, 0.092, 1.0) * 0.55 * u_shadow_strength;
    color = over(color, vec3(0.45, 0.48, 0.55), grid * u_grid_strength);
    color = over(color, u_axis_colors[0], axes.y * 0.45 * u_grid_strength);
    color = over(color, u_axis_colors[1], axes.x * 0.45 * u_grid_strength);
    float fade = 1.0 - smoothstep(0.1, 1.0, length(v_square));
    color *= fade * fade;
    float shadow = textureLod(u_shadow, u_square_to_shadow.xy + v_square * u_square_to_shadow.z, 0.0).r;
    o_color = over(color, vec3(0.0), 0.88 * sqrt(shadow) * smoothstep(0.0, 0.25, shadow) * u_shadow_strength);
}
