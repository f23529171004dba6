// Physically based shading under an environment, by the split sum of Karis, "Real Shading in Unreal Engine 4" (2013).
// src/render/light_probe.cpp and brdf_table.cpp work out its two halves.

uniform samplerCube u_environment;
uniform float u_roughest_level;
uniform mat3 u_view_to_environment;
uniform sampler2D u_brdf_table;
uniform sampler2D u_backdrop; // the picture so far, for transmission
uniform float u_ior_reflectance;
uniform float u_exposure;

float largest(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

// The widest GGX lobe is a cosine lobe.
vec3 irradiance(vec3 normal) {
    return textureLod(u_environment, u_view_to_environment * normal, u_roughest_level).rgb;
}

// A wide lobe's peak leans from the mirror direction towards the normal.
vec3 radiance(vec3 normal, vec3 to_eye, float roughness) {
    vec3 direction = mix(reflect(-to_eye, normal), normal, roughness * roughness * roughness * roughness);
    float level = u_roughest_level * roughness * (1.7 - 0.7 * roughness);
    return textureLod(u_environment, u_view_to_environment * direction, level).rgb;
}

// The factors of the reflectance head-on and at a grazing angle, and the albedo of sheen.
vec3 brdf_terms(vec3 normal, vec3 to_eye, float roughness) {
    return textureLod(u_brdf_table, vec2(dot(normal, to_eye), roughness), 0.0).rgb;
}

struct Reflection {
    vec3 once;
    vec3 again; // after several bounces between microfacets, and so in every direction
};

// Fdez-Aguera, "A Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting" (2019).
Reflection reflection(vec3 head_on, float grazing, vec3 terms) {
    vec3 once = head_on * terms.x + grazing * terms.y;
    vec3 kept = (1.0 - terms.x - terms.y) * (head_on + (grazing - head_on) / 21.0);
    return Reflection(once, once * kept / (1.0 - kept));
}

// Lagarde and de Rousiers, "Moving Frostbite to Physically Based Rendering" (2014), section 4.10.2.
float specular_occlusion(float facing, Surface surface) {
    float openness = pow(max(facing, 0.0) + surface.occlusion, exp2(-16.0 * surface.roughness - 1.0));
    return clamp(openness - 1.0 + surface.occlusion, 0.0, 1.0);
}

// Khronos PBR Neutral: a dielectric's 4% reflection is taken off, and only peaks above the knee are squeezed and paled.
vec3 tone_mapped(vec3 light) {
    const float reflectance = 0.04;
    const float knee = 0.8 - reflectance;
    const float paling = 0.15;
    float darkest = min(min(light.r, light.g), min(light.b, 2.0 * reflectance));
    vec3 shifted = light - (darkest - darkest * darkest / (4.0 * reflectance));
    float peak = max(largest(shifted), knee);
    float squeezed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(squeezed), shifted * squeezed / peak, 1.0 / (paling * (peak - squeezed) + 1.0));
}

// A thin wall blurs what lies behind it, and does not bend it. Nothing blurs where the index of refraction is 1.
vec4 backdrop(float roughness) {
    vec2 size = vec2(textureSize(u_backdrop, 0));
    float blur = roughness * min(5.0 * sqrt(u_ior_reflectance), 1.0);
    return textureLod(u_backdrop, gl_FragCoord.xy / size, log2(size.y) * blur);
}

// The colour is premultiplied. Its alpha is below 1 only where a clear background shows through.
vec4 shade_physical(Surface surface, vec3 to_eye) {
    vec3 terms = brdf_terms(surface.normal, to_eye, surface.roughness);
    vec3 head_on = min(u_ior_reflectance * surface.specular.rgb, 1.0) * surface.specular.a;
    Reflection dielectric = reflection(MODEL == SPECULAR_GLOSSINESS ? surface.specular.rgb : head_on,
                                       surface.specular.a, terms);
    Reflection metal = reflection(surface.base, 1.0, terms);
    vec3 entering = surface.base * (1.0 - largest(dielectric.once + dielectric.again)) * (1.0 - surface.metal);
    vec3 passing = TRANSMITS ? entering * surface.transmission : vec3(0.0);

    vec3 ambient = irradiance(surface.normal) * surface.occlusion;
    vec3 mirrored = radiance(surface.normal, to_eye, surface.roughness);
    if (HAS(OCCLUSION_MAP))
        mirrored *= specular_occlusion(dot(surface.normal, to_eye), surface);
    vec3 light = mirrored * mix(dielectric.once, metal.once, surface.metal) +
                 ambient * (mix(dielectric.again, metal.again, surface.metal) + entering - passing);

    if (SHEEN) { // KHR_materials_sheen's albedo scaling
        vec3 albedo = surface.sheen.rgb * brdf_terms(surface.normal, to_eye, surface.sheen.a).z;
        light = light * (1.0 - largest(albedo)) + ambient * albedo;
        passing *= 1.0 - largest(albedo);
    }
    light += surface.emission;
    if (CLEARCOAT) { // a dielectric of index 1.5 over all of that
        vec3 coat_terms = brdf_terms(surface.clearcoat_normal, to_eye, surface.clearcoat_roughness);
        float share = surface.clearcoat * (0.04 * coat_terms.x + coat_terms.y);
        vec3 coat = radiance(surface.clearcoat_normal, to_eye, surface.clearcoat_roughness) * surface.occlusion;
        light = mix(light, coat, share);
        passing *= 1.0 - share;
    }

    vec3 color = tone_mapped(light * u_exposure);
    if (!TRANSMITS)
        return vec4(color, 1.0);
    vec4 behind = backdrop(surface.roughness); // which is tone mapped already
    return vec4(color + behind.rgb * passing * (1.0 - color), 1.0 - (1.0 - behind.a) * dot(passing, vec3(1.0 / 3.0)));
}
