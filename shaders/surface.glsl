// What a material and its maps make of one fragment. src/render/mesh_variant.cpp sets the constants in capitals.

in vec3 v_position; // in view space, as are the normal and the tangent
in vec3 v_normal;
in vec4 v_tangent;
in vec2 v_uvs[UV_COUNT];
in vec4 v_color;

uniform sampler2D u_maps[MOST_MAPS];
uniform mat3 u_uv_transforms[MOST_MAPS]; // to an image that is stored top row first

uniform vec4 u_diffuse;
uniform vec4 u_specular; // colour; shininess or weight
uniform vec3 u_emissive;
uniform vec4 u_factors;   // metal, roughness, occlusion strength, normal scale
uniform vec3 u_clearcoat; // weight, roughness, normal scale
uniform vec4 u_sheen;     // colour, roughness
uniform float u_transmission;

// Samplers can be indexed only by constants, so these are macros. A map that the material lacks is white.
#define HAS(map) (MAP_UNITS[map] >= 0)
#define UNIT(map) max(MAP_UNITS[map], 0)
#define UV(map) (u_uv_transforms[UNIT(map)] * vec3(v_uvs[MAP_UVS[map]], 1.0)).xy
#define COLOR(map) (HAS(map) ? texture(u_maps[UNIT(map)], UV(map)) : vec4(1.0))
#define NUMBER(map) COLOR(map)[MAP_CHANNELS[map]]

struct Surface {
    vec3 base;
    float alpha;
    vec3 normal;
    vec4 specular;
    vec3 emission;
    float metal;
    float roughness;
    float occlusion;
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal;
    vec4 sheen;
    float transmission;
};

vec3 bent_normal(vec3 normal, vec3 texel, float scale) {
    vec3 bump = (texel * 2.0 - 1.0) * vec3(scale, scale, 1.0);
    vec3 bitangent = cross(normal, v_tangent.xyz) * sign(v_tangent.w);
    return normalize(v_tangent.xyz * bump.x + bitangent * bump.y + normal * max(bump.z, 0.05));
}

Surface read_surface(vec3 normal) {
    Surface surface;
    vec4 base = u_diffuse * v_color * COLOR(DIFFUSE_MAP);
    surface.base = HAS(DETAIL_MAP) ? base.rgb * pow(2.0 * COLOR(DETAIL_MAP).rgb, vec3(2.2)) : base.rgb;
    surface.alpha = HAS(OPACITY_MAP) ? u_diffuse.a * NUMBER(OPACITY_MAP) : base.a;
    surface.normal = HAS(NORMAL_MAP) ? bent_normal(normal, COLOR(NORMAL_MAP).xyz, u_factors.w) : normal;
    surface.specular = u_specular * vec4(COLOR(SPECULAR_MAP).rgb, NUMBER(SPECULAR_WEIGHT_MAP));
    surface.emission = u_emissive * COLOR(EMISSIVE_MAP).rgb;
    surface.metal = u_factors.x * NUMBER(METAL_MAP);
    surface.roughness =
        GLOSSINESS ? 1.0 - (1.0 - u_factors.y) * NUMBER(ROUGHNESS_MAP) : u_factors.y * NUMBER(ROUGHNESS_MAP);
    surface.occlusion = mix(1.0, NUMBER(OCCLUSION_MAP), u_factors.z);
    surface.clearcoat = u_clearcoat.x * NUMBER(CLEARCOAT_MAP);
    surface.clearcoat_roughness = u_clearcoat.y * NUMBER(CLEARCOAT_ROUGHNESS_MAP);
    surface.clearcoat_normal =
        HAS(CLEARCOAT_NORMAL_MAP) ? bent_normal(normal, COLOR(CLEARCOAT_NORMAL_MAP).xyz, u_clearcoat.z) : normal;
    surface.sheen = u_sheen * vec4(COLOR(SHEEN_COLOR_MAP).rgb, NUMBER(SHEEN_ROUGHNESS_MAP));
    surface.transmission = u_transmission * NUMBER(TRANSMISSION_MAP);
    return surface;
}
