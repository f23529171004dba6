// Colours a mesh, in linear light and premultiplied. It follows surface.glsl and physical.glsl.

in vec3 v_marks;
in float v_handedness;
flat in int v_side; // 1 draws only front faces, -1 only back faces, 0 both

uniform mat4 u_world_to_view;
uniform mat4 u_view_to_clip;
uniform vec3 u_up;          // in view space
uniform vec2 u_alpha_range; // fragments outside it are left for another pass
uniform vec4 u_fog;         // colour, one over its distance
uniform mat4 u_view_to_shadow;
uniform vec3 u_sun;

out vec4 o_color;

// Key, fill and back light. They turn with the camera, so no side of a model is ever dark.
const vec3 light_directions[3] = vec3[3](vec3(-0.42, 0.68, 0.60), vec3(0.78, -0.10, 0.62), vec3(0.40, 0.50, -0.77));
const vec3 light_colors[3] = vec3[3](vec3(0.95, 0.90, 0.82), vec3(0.20, 0.22, 0.27), vec3(0.42, 0.46, 0.52));
const vec3 selection_color = vec3(1.0, 0.42, 0.05);

vec3 blinn_phong(vec3 albedo, vec4 specular, vec3 normal, vec3 to_eye) {
    vec3 color = albedo * mix(vec3(0.09, 0.085, 0.08), vec3(0.20, 0.21, 0.24), dot(normal, u_up) * 0.5 + 0.5);
    for (int i = 0; i < 3; ++i) {
        float facing = max(dot(normal, light_directions[i]), 0.0);
        float shine = pow(max(dot(normal, normalize(light_directions[i] + to_eye)), 1e-4), specular.a);
        color += light_colors[i] * facing * (albedo + specular.rgb * shine * min(1.0, (specular.a + 8.0) / 64.0));
    }
    return color;
}

vec3 matte(vec3 albedo, vec3 normal, vec3 to_eye) {
    return blinn_phong(albedo, vec4(0.0, 0.0, 0.0, 1.0), normal, to_eye);
}

// The terrain has its shadow in place of a backdrop, and a fixed sun unless an environment lights it.
vec3 terrain(Surface surface) {
    float shadow = textureLod(u_backdrop, (u_view_to_shadow * vec4(v_position, 1.0)).xy, 0.0).r;
    vec3 light = MODEL == PHONG ? vec3(0.22 + 1.1 * max(dot(surface.normal, u_sun), 0.0)) : irradiance(surface.normal);
    return surface.base * light * (1.0 - 0.8 * shadow) * u_exposure;
}

vec4 lit(Surface surface, vec3 to_eye) {
    if (TERRAIN)
        return vec4(terrain(surface), 1.0);
    if (MODEL == UNLIT)
        return vec4(surface.base, 1.0);
    if (MODEL != PHONG)
        return shade_physical(surface, to_eye);
    vec3 light = blinn_phong(surface.base, surface.specular, surface.normal, to_eye) + surface.emission;
    return vec4(light * u_exposure, 1.0);
}

vec3 heat(float weight) {
    vec3 ramp = clamp(vec3(4.0 * weight - 2.0, 2.0 - abs(4.0 * weight - 2.0), 2.0 - 4.0 * weight), 0.0, 1.0);
    return weight > 0.0 ? ramp * ramp : vec3(0.16);
}

vec3 checker(vec2 uv) {
    vec2 cell = floor(uv * 16.0);
    return vec3(0.12 + 0.7 * fract(uv), 0.4) * (mod(cell.x + cell.y, 2.0) < 1.0 ? 1.0 : 0.25);
}

// One channel. Numbers are decoded as if they were colours, so that the picture holds the numbers themselves.
vec3 channel(Surface surface) {
    if (SHADING == BASE_COLOR)
        return surface.base;
    if (SHADING == EMISSION)
        return surface.emission;
    if (SHADING == VERTEX_COLOR)
        return v_color.rgb;
    if (SHADING == NORMAL_MAP_TEXELS)
        return to_linear(HAS(NORMAL_MAP) ? COLOR(NORMAL_MAP).rgb : vec3(0.5, 0.5, 1.0));
    return to_linear(vec3(SHADING == METAL ? surface.metal : SHADING == ROUGHNESS ? surface.roughness : surface.occlusion));
}

void main() {
    bool front = gl_FrontFacing == (v_handedness > 0.0);
    vec3 to_eye = u_view_to_clip[3][3] == 1.0 ? vec3(0.0, 0.0, 1.0) : normalize(-v_position);
    vec3 normal = normalize(v_normal);
    Surface surface = read_surface(normal);
    if (!TERRAIN) { // both sides are lit, whichever way the file winds its faces
        float side = dot(normal, cross(normalize(dFdx(v_position)), normalize(dFdy(v_position)))) < 0.0 ? -1.0 : 1.0;
        surface.normal *= side;
        surface.clearcoat_normal *= side;
    }
    if (SHADING == LIT) { // a surface that curves within one pixel reflects as a rougher one does, and does not sparkle
        float curve = largest(max(abs(dFdx(normal)), abs(dFdy(normal))));
        surface.roughness = min(surface.roughness + curve, 1.0);
        surface.clearcoat_roughness = min(surface.clearcoat_roughness + curve, 1.0);
    }

    vec4 color = vec4(1.0);
    float alpha = surface.alpha;
    if (WIRE) {
        color.rgb = vec3(0.01);
        alpha = 0.7;
    } else if (SHADING == LIT) {
        color = lit(surface, to_eye);
    } else if (SHADING >= BONES) { // lit gently, so that it stays like its legend
        color.rgb = v_color.rgb * (0.35 + 0.65 * abs(dot(surface.normal, to_eye)));
        alpha = 1.0;
    } else if (SHADING >= BASE_COLOR) {
        color.rgb = channel(surface);
    } else {
        color.rgb = SHADING == NORMALS ? pow(max((normal * mat3(u_world_to_view)) * 0.5 + 0.5, 0.0), vec3(2.2))
                                       : matte(SHADING == WEIGHTS ? heat(v_marks.x) : checker(v_uvs[0]), surface.normal, to_eye);
        alpha = 1.0;
    }

    if (SHADING != WEIGHTS && !WIRE) {
        float rim = 1.0 - abs(dot(surface.normal, to_eye));
        color.rgb = mix(color.rgb, selection_color, v_marks.x * (0.035 + 0.40 * rim * rim * rim));
        color.rgb = mix(color.rgb, vec3(0.7, 0.85, 1.0), v_marks.y * 0.10);
    }
    if (DISCARDS) {
        if (alpha < u_alpha_range.x || alpha >= u_alpha_range.y || v_side == (front ? -1 : 1) || v_marks.z > 0.5)
            discard;
    }
    float haze = 2.0 * length(v_position) * u_fog.a;
    color.rgb = mix(u_fog.rgb, color.rgb, exp(-haze * haze));
    o_color = BLENDED ? min(color, 1.0) * alpha : color;
}
