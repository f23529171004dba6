#include "render/renderer.h"

#include "render/framebuffer.h"
#include "render/ground_pass.h"
#include "render/mesh_pass.h"
#include "render/overlay_pass.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace rigscope {
namespace {

constexpr glm::vec3 background(0.021F, 0.023F, 0.029F);

/// Both leave an opaque picture opaque, and a clear one premultiplied.
void blend_straight() {
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void blend_premultiplied() {
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void make_room_for_wires(const DrawList& list) {
    if (list.wireframe)
        glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 1);
}

} // namespace

struct Renderer::Parts {
    SceneFramebuffer framebuffer;
    MeshPass meshes;
    GroundPass ground;
    OverlayPass overlay;
    std::vector<Error> texture_errors;

    bool fill_in_texture(bool wait) {
        const Result<bool> filled = meshes.fill_in_texture(wait);
        if (!filled)
            texture_errors.push_back(filled.error());
        return filled.value_or(true);
    }

    /// It blends without hiding anything.
    void draw_ground(const DrawList& list) {
        glDepthMask(GL_FALSE);
        glEnable(GL_BLEND);
        glEnable(GL_POLYGON_OFFSET_FILL); // a face that lies on the ground shows above it
        glPolygonOffset(2, 8);
        ground.draw(list);
        glDisable(GL_POLYGON_OFFSET_FILL);
        glDisable(GL_BLEND);
        glDepthMask(GL_TRUE);
    }

    void draw_scene(const DrawList& list) {
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_LEQUAL);
        blend_premultiplied();
        make_room_for_wires(list);
        meshes.draw_solid(list);
        if (list.ground.terrain)
            meshes.draw_terrain(list, ground.bind_shadow(list.ground, texture_unit::backdrop));
        draw_ground(list);

        make_room_for_wires(list);
        if (meshes.has_transmissive(list)) {
            framebuffer.bind_as_backdrop(texture_unit::backdrop);
            meshes.draw_transmissive(list);
        }
        glDisable(GL_POLYGON_OFFSET_FILL);

        glDepthMask(GL_FALSE);
        glEnable(GL_BLEND);
        meshes.draw_blended(list);
        if (list.wireframe)
            meshes.draw_wireframe(list);
        glDepthMask(GL_TRUE);
        meshes.draw_ghosts(list);
        glDisable(GL_DEPTH_TEST);
        blend_straight();
        overlay.draw(list);
        glDisable(GL_BLEND);
    }
};

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(GlLoader loader) {
    if (gladLoadGL(loader) == 0 || GLAD_GL_VERSION_3_3 == 0)
        return fail("OpenGL 3.3 is not available; install a graphics driver, or Mesa");
    return Renderer(std::make_unique<Parts>());
}

std::string Renderer::driver_name() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

Result<> Renderer::draw(const DrawList& list) {
    Result<> drawn = draw_at_once(list);
    if (!drawn || !has_textures_to_come())
        return drawn;
    while (has_textures_to_come())
        parts_->fill_in_texture(true);
    return draw_at_once(list, {.same_poses = true});
}

bool Renderer::has_textures_to_come() const {
    return parts_->meshes.has_textures_to_come();
}

bool Renderer::fill_in_texture() {
    return parts_->fill_in_texture(false);
}

std::vector<Error> Renderer::take_texture_errors() {
    return std::exchange(parts_->texture_errors, {});
}

Result<> Renderer::draw_at_once(const DrawList& list, const FrameHints& hints) {
    SceneFramebuffer& framebuffer = parts_->framebuffer;
    if (Result<> resized = framebuffer.resize(list.size); !resized)
        return resized;
    if (Result<> prepared = parts_->meshes.prepare(list); !prepared)
        return prepared;
    if (!hints.same_poses || !parts_->ground.has_shadow_for(list.ground))
        parts_->ground.update_shadow(list.ground, parts_->meshes);

    // What transmits reads the plain picture while it draws into the other.
    const bool is_rough = hints.is_in_passing && gl::is_software_renderer() && !parts_->meshes.has_transmissive(list);
    if (is_rough)
        framebuffer.bind_plain();
    else
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.sampled.name());
    glViewport(0, 0, list.size.x, list.size.y);
    glEnable(GL_FRAMEBUFFER_SRGB);
    const glm::vec4 sky = list.transparent ? glm::vec4(0) : glm::vec4(list.ground.terrain ? fog_color : background, 1);
    glClearColor(sky.r, sky.g, sky.b, sky.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    parts_->draw_scene(list);
    if (!is_rough)
        framebuffer.resolve();
    glDisable(GL_FRAMEBUFFER_SRGB);
    return {};
}

FrameCounts Renderer::counts() const {
    return {parts_->meshes.counts().draw_calls, parts_->meshes.counts().triangles, gl::live_objects()};
}

Image Renderer::read_pixels() const {
    const SceneFramebuffer& framebuffer = parts_->framebuffer;
    Image image = Image::of_size(framebuffer.size.x, framebuffer.size.y);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer.resolved.name());
    glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    const auto row = [&](ptrdiff_t y) { return image.pixels.begin() + 4 * y * image.width; };
    for (int y = 0; y < image.height / 2; ++y) // OpenGL's rows run upwards
        std::swap_ranges(row(y), row(y + 1), row(image.height - 1 - y));
    for (size_t i = 0; i < image.pixels.size(); i += 4) {
        uint8_t* const pixel = &image.pixels[i];
        if (pixel[3] == 0 || pixel[3] == 255)
            continue;
        const glm::vec3 straight = linear_to_srgb(srgb_to_linear(glm::vec3(pixel[0], pixel[1], pixel[2]) / 255.0F) *
                                                  255.0F / static_cast<float>(pixel[3]));
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] = static_cast<uint8_t>(std::lround(255 * std::min(straight[channel], 1.0F)));
    }
    return image;
}

void Renderer::present(const glm::ivec2& corner) const {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (parts_->framebuffer.size.x > 0)
        parts_->framebuffer.copy_to_window(corner);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glActiveTexture(GL_TEXTURE0);
    glBindSampler(0, 0);
}

} // namespace rigscope
