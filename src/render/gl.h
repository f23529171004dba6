#pragma once

#include <glad/gl.h>
#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace rigscope::gl {

enum class Kind : uint8_t { Buffer, Texture, VertexArray, Framebuffer, Renderbuffer, Sampler, Program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);
/// How many have been created and not destroyed.
size_t live_objects();

/// Owns one OpenGL object. The context must be current whenever one is made or destroyed.
template <Kind K>
class Object {
public:
    Object() : name_(create(K)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { destroy(K, name_); }

    GLuint name() const { return name_; }

private:
    GLuint name_;
};

using Buffer = Object<Kind::Buffer>;
using Texture = Object<Kind::Texture>;
using VertexArray = Object<Kind::VertexArray>;
using Framebuffer = Object<Kind::Framebuffer>;
using Renderbuffer = Object<Kind::Renderbuffer>;
using Sampler = Object<Kind::Sampler>;

template <typename Items>
void upload(GLenum binding, const Buffer& buffer, const Items& items, GLenum usage = GL_STATIC_DRAW) {
    glBindBuffer(binding, buffer.name());
    glBufferData(binding, static_cast<GLsizeiptr>(std::span(items).size_bytes()), items.data(), usage);
}

/// A byte offset into a bound buffer, in the form that OpenGL takes it.
inline const void* offset(size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr)
}

/// An array that a shader reads with texelFetch. It fills a 2D texture row by row, since a buffer texture need hold no
/// more than 65,536 items.
class ArrayTexture {
public:
    /// A power of two, as long as the driver allows. There may be as many rows.
    static int row_length();

    // Each binds it to the active unit, and returns whether the items fit.
    [[nodiscard]] bool fill(std::span<const glm::vec4> items) { return fill(items.data(), items.size(), false); }
    /// Each item is two 32-bit words.
    template <typename Item>
        requires(sizeof(Item) == 8)
    [[nodiscard]] bool fill_with_pairs(const std::vector<Item>& items) {
        return fill(items.data(), items.size(), true);
    }

    const Texture& texture() const { return texture_; }

private:
    bool fill(const void* items, size_t count, bool are_pairs);

    Texture texture_;
    glm::ivec2 size_{0};
};

bool is_software_renderer();

void bind_texture(int unit, GLenum binding, const Texture& texture);

class Program {
public:
    /// `defines` goes after each stage's #version line. Throws std::runtime_error with the driver's log.
    Program(const char* vertex_source, const char* fragment_source, const std::string& defines = "");

    void use() const { glUseProgram(program_.name()); }

    // These set a uniform of the program in use.
    void set(const char* name, int value) const { glUniform1i(location(name), value); }
    void set(const char* name, float value) const { glUniform1f(location(name), value); }
    void set(const char* name, const glm::ivec2& value) const { glUniform2iv(location(name), 1, &value[0]); }
    void set(const char* name, const glm::vec2& value) const { glUniform2fv(location(name), 1, &value[0]); }
    void set(const char* name, const glm::vec3& value) const { glUniform3fv(location(name), 1, &value[0]); }
    void set(const char* name, const glm::vec4& value) const { glUniform4fv(location(name), 1, &value[0]); }
    void set(const char* name, const glm::mat3& value) const {
        glUniformMatrix3fv(location(name), 1, GL_FALSE, &value[0][0]);
    }
    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(location(name), 1, GL_FALSE, &value[0][0]);
    }
    void set(const char* name, std::span<glm::mat3> values) const {
        if (!values.empty())
            glUniformMatrix3fv(location(name), static_cast<GLsizei>(values.size()), GL_FALSE, &values[0][0][0]);
    }

private:
    GLint location(const char* name) const { return glGetUniformLocation(program_.name(), name); }

    Object<Kind::Program> program_;
};

} // namespace rigscope::gl
