#include "render/material_binder.h"

#include <format>

namespace rigscope {
namespace {

/// The share of light that a dielectric in air reflects head-on.
float reflectance_of(float ior) {
    const float ratio = (ior - 1) / (ior + 1);
    return ratio * ratio;
}

glm::vec4 specular_of(const Material& material, const Pbr& pbr, ShadingModel model) {
    if (model == ShadingModel::Phong)
        return {material.specular, material.shininess};
    if (!material.pbr) // a Phong material under an environment: one with no highlight reflects nothing
        return {glm::vec3(1), material.specular == glm::vec3(0) ? 0 : 1};
    return {pbr.specular_color, pbr.specular_weight};
}

void set_factors(const gl::Program& program, const Material& material, const MeshVariant& variant) {
    const Pbr pbr = pbr_of(material);
    const float metal = pbr.workflow == Pbr::Workflow::MetalRoughness ? pbr.metal : 0;
    program.set("u_diffuse", glm::vec4(material.diffuse, material.opacity));
    program.set("u_specular", specular_of(material, pbr, variant.model));
    program.set("u_emissive", material.emissive * pbr.emissive_strength);
    program.set("u_factors", glm::vec4(metal, pbr.roughness, pbr.occlusion_strength, pbr.normal_scale));
    if (variant.model == ShadingModel::Phong)
        return;
    program.set("u_ior_reflectance", reflectance_of(pbr.ior));
    program.set("u_clearcoat", glm::vec3(pbr.clearcoat, pbr.clearcoat_roughness, pbr.clearcoat_normal_scale));
    program.set("u_sheen", glm::vec4(pbr.sheen_color, pbr.sheen_roughness));
    program.set("u_transmission", pbr.transmission);
}

} // namespace

const gl::Program& MaterialBinder::use_program(const MeshVariant& variant) {
    if (const auto found = programs_.find(variant); found != programs_.end()) {
        found->second.use();
        return found->second;
    }
    const ShaderText text = text_of(variant, gl::ArrayTexture::row_length());
    const gl::Program& program =
        programs_.try_emplace(variant, text.vertex.c_str(), text.fragment.c_str()).first->second;
    program.use();
    for (int unit = 0; unit < most_maps; ++unit)
        program.set(std::format("u_maps[{}]", unit).c_str(), unit);
    program.set("u_environment", texture_unit::environment);
    program.set("u_brdf_table", texture_unit::environment + 1);
    program.set("u_backdrop", texture_unit::backdrop);
    program.set("u_motion", texture_unit::motion);
    program.set("u_influences", texture_unit::influences);
    program.set("u_deltas", texture_unit::deltas);
    return program;
}

GLuint MaterialBinder::sampler_for(const TextureUse& use) {
    const auto [entry, added] =
        samplers_.try_emplace({use.wrap_u, use.wrap_v, use.magnify, use.minify, use.mip_filter});
    const GLuint sampler = entry->second.name();
    if (!added)
        return sampler;
    constexpr std::array<GLint, 3> wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    constexpr std::array<std::array<GLint, 3>, 2> minifiers{
        {{GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR},
         {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST}}};
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps.at(static_cast<size_t>(use.wrap_u)));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps.at(static_cast<size_t>(use.wrap_v)));
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, use.magnify == Filter::Linear ? GL_LINEAR : GL_NEAREST);
    // Many exporters write OpenGL's default, which is jagged, for a smooth texture. Anisotropic filtering overrides it.
    const bool is_smooth = use.magnify == Filter::Linear && use.mip_filter == MipFilter::Linear;
    const Filter minify = is_smooth ? Filter::Linear : use.minify;
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        minifiers.at(static_cast<size_t>(minify)).at(static_cast<size_t>(use.mip_filter)));
    // It is slow in software, and some drivers would blur the pixels that were asked to stay sharp.
    if (GLAD_GL_EXT_texture_filter_anisotropic != 0 && !gl::is_software_renderer() && use.magnify == Filter::Linear)
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
    return sampler;
}

void MaterialBinder::bind(const gl::Program& program, const Material& material, const MaterialLayout& layout,
                          const DrawList& list, const Model& model, GpuModel& gpu) {
    const MeshVariant& variant = layout.variant;
    set_factors(program, material, variant);
    if (variant.shading == Shading::Lit && variant.model != ShadingModel::Phong && variant.model != ShadingModel::Unlit)
        lighting_.bind(list, program, texture_unit::environment);

    constexpr glm::mat3 top_row_first(1, 0, 0, 0, -1, 0, 0, 1, 1);
    std::array<glm::mat3, most_maps> transforms{};
    for (int unit = 0; unit < layout.unit_count; ++unit) {
        const auto [use, is_color, kind] = layout.units.at(unit);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, gpu.textures().texture(model, use->texture, kind, is_color).name());
        glBindSampler(unit, sampler_for(*use));
        transforms.at(unit) = top_row_first * use->uv_transform;
    }
    program.set("u_uv_transforms", std::span(transforms).first(layout.unit_count));
}

} // namespace rigscope
