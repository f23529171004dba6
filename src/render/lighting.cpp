#include "render/lighting.h"

#include "render/brdf_table.h"
#include "render/light_probe.h"

namespace rigscope {
namespace {

void upload_light(GLenum target, int level, const LightImage& image) {
    glTexImage2D(target, level, GL_RGBA16F, image.width, image.height, 0, GL_RGB, GL_FLOAT, image.pixels.data());
}

/// A user's environment stands still in the world. The studio turns with the camera, so no side of a model is dark.
glm::mat3 view_to_environment(const DrawList& list) {
    const glm::mat3 view_to_upright = glm::transpose(glm::mat3(list.world_to_view) * list.ground.axes);
    if (list.environment)
        return view_to_upright;
    const glm::vec3& right = view_to_upright[0];
    const glm::vec3 up(0, 1, 0);
    return glm::transpose(glm::mat3(right, up, glm::cross(right, up))) * view_to_upright;
}

} // namespace

void Lighting::upload_probe() {
    const int side = environment_ && environment_->width >= 1024 ? 256 : 128;
    const std::vector<LightCube> levels =
        light_probe(environment_ ? radiance_of(*environment_, side) : studio_radiance, side);
    roughest_level_ = static_cast<int>(levels.size()) - 1;
    glBindTexture(GL_TEXTURE_CUBE_MAP, probe_.emplace().name());
    for (int level = 0; level <= roughest_level_; ++level) {
        for (GLenum face = 0; face < 6; ++face)
            upload_light(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, levels[level].at(face));
    }
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, roughest_level_);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
}

void Lighting::bind(const DrawList& list, const gl::Program& program, int first_unit) {
    glActiveTexture(GL_TEXTURE0 + first_unit);
    if (std::exchange(environment_, list.environment) != list.environment || !probe_)
        upload_probe();
    glBindTexture(GL_TEXTURE_CUBE_MAP, probe_->name());

    if (!table_) {
        gl::bind_texture(first_unit + 1, GL_TEXTURE_2D, table_.emplace());
        upload_light(GL_TEXTURE_2D, 0, brdf_table());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    gl::bind_texture(first_unit + 1, GL_TEXTURE_2D, *table_);
    program.set("u_roughest_level", static_cast<float>(roughest_level_));
    program.set("u_view_to_environment", view_to_environment(list));
}

} // namespace rigscope
