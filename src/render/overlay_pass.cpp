#include "render/overlay_pass.h"

#include "shader_sources.h"

#include <cstddef>

namespace rigscope {

OverlayPass::OverlayPass() : program_(shaders::overlay_vert, shaders::overlay_frag) {}

void OverlayPass::draw(const DrawList& list) const {
    if (list.overlay.empty())
        return;
    program_.use();
    program_.set("u_size", glm::vec2(list.size));
    glBindVertexArray(vertex_array_.name());
    gl::upload(GL_ARRAY_BUFFER, vertices_, list.overlay, GL_STREAM_DRAW);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(OverlayVertex), nullptr);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(OverlayVertex),
                          gl::offset(offsetof(OverlayVertex, color)));
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(list.overlay.size()));
}

} // namespace rigscope
