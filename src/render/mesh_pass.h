#pragma once

#include "errors/result.h"
#include "render/batches.h"
#include "render/material_binder.h"

namespace rigscope {

/// Draws the meshes of a draw list, premultiplied. Call prepare() once a frame, then any of the draws.
class MeshPass {
public:
    /// Uploads new models, frees those that are no longer listed, and sends the poses. It fails if the driver cannot
    /// hold them.
    Result<> prepare(const DrawList& list);

    void draw_solid(const DrawList& list);
    void draw_terrain(const DrawList& list, const glm::mat4& world_to_shadow);
    /// Whether any of the meshes in view needs a backdrop.
    bool has_transmissive(const DrawList& list) const;
    void draw_transmissive(const DrawList& list);
    void draw_blended(const DrawList& list);
    void draw_wireframe(const DrawList& list);
    /// Only the nearest surface of each shows. It leaves their depths in the picture.
    void draw_ghosts(const DrawList& list);
    void draw_shadow_casters(const glm::mat4& world_to_view, const glm::mat4& view_to_clip);

    /// As `GpuTextures` has them, over all models.
    bool has_textures_to_come() const;
    Result<bool> fill_in_texture(bool wait);

    /// Since prepare().
    const FrameCounts& counts() const { return counts_; }

private:
    struct Resident {
        GpuModel gpu;
        bool listed = true;
    };

    const gl::Program& use_program(const DrawList& list, const Batch& batch, MeshVariant variant);
    const gl::Program& use_material(const DrawList& list, const Batch& batch, const Material& material,
                                    const MaterialLayout& layout);
    void draw_opaque_part(const DrawList& list, const Batch& batch, const MeshPart& part, GLenum left_out);
    /// With `both_sides_in_turn`, each instance is drawn twice: its back faces, and then its front faces.
    void draw_part(const gl::Program& program, const BatchRun& run, const MeshPart& part,
                   bool both_sides_in_turn = false);

    std::map<SharedModel, Resident> models_;
    MaterialBinder materials_;
    gl::ArrayTexture motion_;
    Batcher batcher_;
    Pose terrain_pose_;
    DrawItem terrain_item_;
    FrameCounts counts_;
};

} // namespace rigscope
