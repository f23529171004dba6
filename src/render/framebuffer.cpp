#include "render/framebuffer.h"

#include "shader_sources.h"

#include <algorithm>

namespace rigscope {
namespace {

int sample_count() {
    GLint most = 0;
    glGetIntegerv(GL_MAX_COLOR_TEXTURE_SAMPLES, &most);
    return std::clamp(most, 1, 4);
}

} // namespace

SceneFramebuffer::SceneFramebuffer()
    : samples(sample_count()),
      resolver(shaders::screen_vert, shaders::resolve_frag, std::format("#define SAMPLES {}\n", samples)) {}

Result<> SceneFramebuffer::resize(const glm::ivec2& wanted) {
    if (wanted == size)
        return {};
    GLint longest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &longest);
    if (wanted.x > longest || wanted.y > longest)
        return fail("cannot draw {}x{} pixels: this OpenGL driver allows {} on a side", wanted.x, wanted.y, longest);
    gl::bind_texture(0, GL_TEXTURE_2D, resolved_color);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, wanted.x, wanted.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, resolved_color.name(), 0);

    glBindRenderbuffer(GL_RENDERBUFFER, sampled_depth.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, GL_DEPTH_COMPONENT24, wanted.x, wanted.y);
    glBindFramebuffer(GL_FRAMEBUFFER, sampled.name());
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, sampled_depth.name());
    gl::bind_texture(0, GL_TEXTURE_2D_MULTISAMPLE, sampled_color);
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, GL_SRGB8_ALPHA8, wanted.x, wanted.y, GL_TRUE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D_MULTISAMPLE, sampled_color.name(), 0);
    const bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    size = complete ? wanted : glm::ivec2(0);
    if (!complete)
        return fail("cannot draw {}x{} pixels: the OpenGL driver has no room for them", wanted.x, wanted.y);
    return {};
}

void SceneFramebuffer::bind_plain() {
    glBindFramebuffer(GL_FRAMEBUFFER, plain.name());
    if (std::exchange(plain_size, size) == size)
        return;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, resolved_color.name(), 0);
    glBindRenderbuffer(GL_RENDERBUFFER, plain_depth.name());
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, plain_depth.name());
}

void SceneFramebuffer::resolve() const {
    glBindFramebuffer(GL_FRAMEBUFFER, resolved.name());
    resolver.use();
    gl::bind_texture(0, GL_TEXTURE_2D_MULTISAMPLE, sampled_color);
    glBindSampler(0, 0);
    glBindVertexArray(no_vertices.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void SceneFramebuffer::bind_as_backdrop(int unit) const {
    resolve();
    glBindFramebuffer(GL_FRAMEBUFFER, sampled.name());
    gl::bind_texture(unit, GL_TEXTURE_2D, resolved_color);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
}

void SceneFramebuffer::copy_to_window(const glm::ivec2& corner) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, size.x, size.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

} // namespace rigscope
