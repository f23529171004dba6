#pragma once

#include "render/gpu_textures.h"

#include <vector>

namespace rigscope {

struct GpuMesh {
    /// Returns whether the driver can hold it.
    bool upload(const Mesh& mesh);
    /// Hands these of the mesh's UV sets to the next draws.
    void choose_uv_sets(std::span<const size_t> sets) const;

    gl::VertexArray vertex_array;
    gl::Buffer vertices;
    gl::Buffer indices;
    gl::Buffer ranges;  ///< where each vertex's influences and deltas are; empty for a rigid mesh
    gl::Buffer uv_sets; ///< one after another
    gl::ArrayTexture influences;
    gl::ArrayTexture deltas;
    int delta_size = 2; ///< in texels
    size_t vertex_count = 0;
};

/// A model's buffers and textures, shared by its instances.
class GpuModel {
public:
    static Result<GpuModel> upload(const Model& model);

    const GpuMesh& mesh(int index) const { return meshes_[index]; }
    GpuTextures& textures() { return textures_; }
    const GpuTextures& textures() const { return textures_; }

private:
    std::vector<GpuMesh> meshes_;
    GpuTextures textures_;
};

} // namespace rigscope
