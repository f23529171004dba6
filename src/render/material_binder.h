#pragma once

#include "render/gpu_model.h"
#include "render/lighting.h"
#include "render/mesh_variant.h"

#include <map>

namespace rigscope {

/// A fragment shader may use 16 units and a vertex shader 16 more, of 48 in all.
namespace texture_unit {
inline constexpr int environment = most_maps;    ///< and the BRDF's table after it
inline constexpr int backdrop = environment + 2; ///< or the terrain's shadow
inline constexpr int motion = backdrop + 1;
inline constexpr int influences = motion + 1;
inline constexpr int deltas = motion + 2;
} // namespace texture_unit

/// Compiles the mesh programs, and hands them their materials.
class MaterialBinder {
public:
    /// Puts it in use, with its texture units set. It is compiled when first needed.
    const gl::Program& use_program(const MeshVariant& variant);

    /// For the program in use, which is that of the layout's variant.
    void bind(const gl::Program& program, const Material& material, const MaterialLayout& layout, const DrawList& list,
              const Model& model, GpuModel& gpu);

private:
    GLuint sampler_for(const TextureUse& use);

    std::map<MeshVariant, gl::Program> programs_;
    std::map<std::tuple<Wrap, Wrap, Filter, Filter, MipFilter>, gl::Sampler> samplers_;
    Lighting lighting_;
};

} // namespace rigscope
