#include "render/ground_pass.h"

#include "shader_sources.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace rigscope {
namespace {

constexpr int shadow_size = 256;

/// x and y run along the ground's right and front from its centre, and z runs down.
glm::mat4 ground_to_world(const Ground& ground) {
    return {glm::vec4(ground.axes[0], 0), glm::vec4(ground.axes[2], 0), glm::vec4(-ground.axes[1], 0),
            glm::vec4(ground.center, 1)};
}

glm::vec3 color_of_axis(const glm::vec3& direction) {
    const glm::vec3 size = glm::abs(direction);
    return srgb_to_linear(glm::vec3(axis_colors.at(size.x > 0.5F ? 0 : size.y > 0.5F ? 1 : 2)) / 255.0F);
}

} // namespace

GroundPass::GroundPass()
    : ground_program_(shaders::ground_vert, shaders::ground_frag),
      blur_program_(shaders::screen_vert, shaders::blur_frag) {
    for (const Layer& layer : layers_) {
        gl::bind_texture(0, GL_TEXTURE_2D, layer.texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R16, shadow_size, shadow_size, 0, GL_RED, GL_UNSIGNED_SHORT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
        glBindFramebuffer(GL_FRAMEBUFFER, layer.framebuffer.name());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, layer.texture.name(), 0);
    }
}

void GroundPass::update_shadow(const Ground& ground, MeshPass& meshes) {
    shadowed_ = ground;
    glBindFramebuffer(GL_FRAMEBUFFER, layers_[0].framebuffer.name());
    glViewport(0, 0, shadow_size, shadow_size);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    if (!ground.shadow || !(ground.casters.diagonal() > 0))
        return;

    const glm::mat4 world_to_ground = glm::inverse(ground_to_world(ground));
    shadow_center_ = transform_point(world_to_ground, ground.casters.center());
    const glm::vec3 extent = glm::abs((ground.casters.high - ground.casters.low) * ground.axes);
    shadow_radius_ = 0.5F * std::max(extent.x, extent.z) + 3 * ground.softness;
    const glm::vec2 low = shadow_center_ - shadow_radius_;
    const glm::vec2 high = shadow_center_ + shadow_radius_;
    const float reach = ground.softness * (ground.terrain ? 1e4F : 10); // a terrain has no one height to measure from
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    glEnable(GL_DEPTH_CLAMP); // what is under the ground counts as on it
    meshes.draw_shadow_casters(world_to_ground, glm::ortho(low.x, high.x, low.y, high.y, 0.0F, reach));
    glDisable(GL_DEPTH_CLAMP);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);

    blur_program_.use();
    glBindVertexArray(no_vertices_.name());
    glBindSampler(0, 0);
    for (int pass = 0; pass < 2; ++pass) {
        glBindFramebuffer(GL_FRAMEBUFFER, layers_.at(1 - pass).framebuffer.name());
        gl::bind_texture(0, GL_TEXTURE_2D, layers_.at(pass).texture);
        blur_program_.set("u_step", glm::vec2(1 - pass, pass) *
                                        std::max(ground.softness / (12 * shadow_radius_), 0.3F / shadow_size));
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

glm::mat4 GroundPass::bind_shadow(const Ground& ground, int unit) const {
    gl::bind_texture(unit, GL_TEXTURE_2D, layers_[0].texture);
    glBindSampler(unit, 0);
    const glm::mat4 to_texture =
        to_matrix({.translation = glm::vec3(shadow_radius_ - shadow_center_, 0) / (2 * shadow_radius_),
                   .scale = glm::vec3(0.5F / shadow_radius_)});
    return to_texture * glm::inverse(ground_to_world(ground));
}

void GroundPass::draw(const DrawList& list) {
    draw_square(list, list.ground, list.view_to_clip);
    if (!list.backdrop)
        return;
    glm::mat4 to_far_plane = list.view_to_clip;
    to_far_plane[2].z = 0;
    to_far_plane[3].z = 0.9999F;
    draw_square(list, *list.backdrop, to_far_plane);
}

void GroundPass::draw_square(const DrawList& list, const Ground& ground, const glm::mat4& view_to_clip) {
    if (ground.terrain || (!ground.grid && !ground.shadow))
        return;
    const glm::mat4 square_to_view = glm::scale(list.world_to_view * ground_to_world(ground), glm::vec3(ground.radius));
    const bool orthographic = list.view_to_clip[3][3] == 1;
    const glm::vec3 down(square_to_view[2]);
    const bool from_above = orthographic ? down.z < 0 : glm::dot(down, glm::vec3(square_to_view[3])) > 0;
    const glm::vec2 center(glm::dot(ground.center, ground.axes[0]), glm::dot(ground.center, ground.axes[2]));

    ground_program_.use();
    ground_program_.set("u_square_to_clip", view_to_clip * square_to_view);
    ground_program_.set("u_square_to_cells", glm::vec3(center, ground.radius) / ground.cell_size);
    ground_program_.set("u_square_to_shadow",
                        glm::vec3(shadow_radius_ - shadow_center_, ground.radius) / (2 * shadow_radius_));
    ground_program_.set("u_axis_colors[0]", color_of_axis(ground.axes[0]));
    ground_program_.set("u_axis_colors[1]", color_of_axis(ground.axes[2]));
    ground_program_.set("u_grid_strength", ground.grid ? 1.0F : 0.0F);
    ground_program_.set("u_shadow_strength", ground.shadow && from_above ? 1.0F : 0.0F);
    gl::bind_texture(0, GL_TEXTURE_2D, layers_[0].texture);
    glBindSampler(0, 0);
    glBindVertexArray(no_vertices_.name());
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

} // namespace rigscope
