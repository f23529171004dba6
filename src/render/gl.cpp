#include "render/gl.h"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

namespace rigscope::gl {
namespace {

size_t live_count = 0;

void attach_stage(GLuint program, GLenum stage, std::string source, const std::string& defines) {
    source.insert(source.find('\n') + 1, defines);
    const char* const text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // it lives as long as the program
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        throw std::runtime_error(std::string("the OpenGL driver refused a shader: ") + log.data());
    }
}

} // namespace

GLuint create(Kind kind) {
    GLuint name = 0;
    switch (kind) {
    case Kind::Buffer: glGenBuffers(1, &name); break;
    case Kind::Texture: glGenTextures(1, &name); break;
    case Kind::VertexArray: glGenVertexArrays(1, &name); break;
    case Kind::Framebuffer: glGenFramebuffers(1, &name); break;
    case Kind::Renderbuffer: glGenRenderbuffers(1, &name); break;
    case Kind::Sampler: glGenSamplers(1, &name); break;
    case Kind::Program: name = glCreateProgram(); break;
    }
    ++live_count;
    return name;
}

size_t live_objects() {
    return live_count;
}

void destroy(Kind kind, GLuint name) {
    live_count -= name != 0 ? 1 : 0;
    switch (kind) {
    case Kind::Buffer: glDeleteBuffers(1, &name); break;
    case Kind::Texture: glDeleteTextures(1, &name); break;
    case Kind::VertexArray: glDeleteVertexArrays(1, &name); break;
    case Kind::Framebuffer: glDeleteFramebuffers(1, &name); break;
    case Kind::Renderbuffer: glDeleteRenderbuffers(1, &name); break;
    case Kind::Sampler: glDeleteSamplers(1, &name); break;
    case Kind::Program: glDeleteProgram(name); break;
    }
}

int ArrayTexture::row_length() {
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min(longest, 16384))));
}

bool ArrayTexture::fill(const void* items, size_t count, bool are_pairs) {
    const int length = row_length();
    if (count > static_cast<size_t>(length) * length)
        return false;
    const int whole_rows = static_cast<int>(count) / length;
    const int rest = static_cast<int>(count) % length;
    const GLenum format = are_pairs ? GL_RG_INTEGER : GL_RGBA;
    const GLenum type = are_pairs ? GL_UNSIGNED_INT : GL_FLOAT;
    const size_t row_bytes = (are_pairs ? sizeof(glm::uvec2) : sizeof(glm::vec4)) * length;

    glBindTexture(GL_TEXTURE_2D, texture_.name());
    const glm::ivec2 size(whole_rows > 0 ? length : std::max(rest, 1), std::max(whole_rows + std::min(rest, 1), 1));
    if (std::exchange(size_, size) != size) {
        glTexImage2D(GL_TEXTURE_2D, 0, are_pairs ? GL_RG32UI : GL_RGBA32F, size.x, size.y, 0, format, type, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    if (whole_rows > 0)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, length, whole_rows, format, type, items);
    if (rest > 0)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, whole_rows, rest, 1, format, type,
                        static_cast<const char*>(items) + row_bytes * whole_rows);
    return true;
}

bool is_software_renderer() {
    const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

void bind_texture(int unit, GLenum binding, const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(binding, texture.name());
}

Program::Program(const char* vertex_source, const char* fragment_source, const std::string& defines) {
    attach_stage(program_.name(), GL_VERTEX_SHADER, vertex_source, defines);
    attach_stage(program_.name(), GL_FRAGMENT_SHADER, fragment_source, defines);
    glLinkProgram(program_.name());
    GLint linked = GL_FALSE;
    glGetProgramiv(program_.name(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(program_.name(), log.size(), nullptr, log.data());
        throw std::runtime_error(std::string("the OpenGL driver refused to link a shader: ") + log.data());
    }
}

} // namespace rigscope::gl
