#pragma once

#include "render/mesh_pass.h"

namespace rigscope {

/// The ground's grid, and the soft shadow that the models cast straight down on it.
class GroundPass {
public:
    GroundPass();

    /// Draws to a framebuffer of its own, and leaves that one bound.
    void update_shadow(const Ground& ground, MeshPass& meshes);
    /// Whether the last update was for this ground.
    bool has_shadow_for(const Ground& ground) const { return shadowed_ == ground; }
    /// Returns the matrix from the world to the texture.
    glm::mat4 bind_shadow(const Ground& ground, int unit) const;
    void draw(const DrawList& list);

private:
    void draw_square(const DrawList& list, const Ground& ground, const glm::mat4& view_to_clip);

    struct Layer {
        gl::Texture texture;
        gl::Framebuffer framebuffer;
    };

    gl::Program ground_program_;
    gl::Program blur_program_;
    gl::VertexArray no_vertices_;
    std::array<Layer, 2> layers_; ///< the shadow, and the half-way result of blurring it
    glm::vec2 shadow_center_{0};  ///< along the ground's right and front, from its centre
    float shadow_radius_ = 1;
    std::optional<Ground> shadowed_;
};

} // namespace rigscope
