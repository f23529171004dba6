#include "render/gpu_model.h"

#include <algorithm>
#include <cstddef>

namespace rigscope {
namespace {

struct DeformRanges {
    glm::uvec4 ranges{0};
    float dual_quaternion_share = 0;
};

template <typename Item>
glm::uvec2 range_of(const PerPoint<Item>& lists, uint32_t point) {
    return lists.empty() ? glm::uvec2(0) : glm::uvec2(lists.starts[point], lists.starts[point + 1]);
}

void float_attribute(GLuint location, GLint size, GLenum type, GLsizei stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, size, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE, stride, gl::offset(offset));
}

bool upload_deformers(const Mesh& mesh, GpuMesh& gpu) {
    const std::vector<float>& shares = mesh.skin.dual_quaternion_share;
    std::vector<DeformRanges> ranges;
    ranges.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices)
        ranges.push_back({{range_of(mesh.skin.influences, vertex.point), range_of(mesh.morph_deltas, vertex.point)},
                          shares.empty() ? 0 : shares[vertex.point]});
    gl::upload(GL_ARRAY_BUFFER, gpu.ranges, ranges);
    glEnableVertexAttribArray(5);
    glVertexAttribIPointer(5, 4, GL_UNSIGNED_INT, sizeof(DeformRanges), nullptr);
    float_attribute(6, 1, GL_FLOAT, sizeof(DeformRanges), offsetof(DeformRanges, dual_quaternion_share));

    std::vector<glm::vec4> deltas;
    gpu.delta_size = mesh.morph_tangents.empty() ? 2 : 3;
    for (size_t i = 0; i < mesh.morph_deltas.items.size(); ++i) {
        const MorphDelta& delta = mesh.morph_deltas.items[i];
        deltas.insert(deltas.end(), {glm::vec4(delta.position, delta.target), glm::vec4(delta.normal, 0)});
        if (!mesh.morph_tangents.empty())
            deltas.emplace_back(mesh.morph_tangents[i], 0);
    }
    return gpu.deltas.fill(deltas) && gpu.influences.fill_with_pairs(mesh.skin.influences.items);
}

} // namespace

bool GpuMesh::upload(const Mesh& mesh) {
    vertex_count = mesh.vertices.size();
    glBindVertexArray(vertex_array.name());
    gl::upload(GL_ELEMENT_ARRAY_BUFFER, indices, mesh.indices);
    gl::upload(GL_ARRAY_BUFFER, vertices, mesh.vertices);
    float_attribute(0, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, position));
    float_attribute(1, 3, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, normal));
    float_attribute(2, 2, GL_FLOAT, sizeof(Vertex), offsetof(Vertex, uv));
    float_attribute(3, 4, GL_BYTE, sizeof(Vertex), offsetof(Vertex, tangent));
    float_attribute(4, 4, GL_UNSIGNED_BYTE, sizeof(Vertex), offsetof(Vertex, color));
    const bool fits = !mesh.deforms() || upload_deformers(mesh, *this);
    glBindVertexArray(0);

    std::vector<glm::vec2> uvs;
    for (const UvSet& set : mesh.uv_sets)
        uvs.insert(uvs.end(), set.uvs.begin(), set.uvs.end());
    if (!uvs.empty())
        gl::upload(GL_ARRAY_BUFFER, uv_sets, uvs);
    return fits;
}

void GpuMesh::choose_uv_sets(std::span<const size_t> sets) const {
    constexpr GLuint first_location = 7;
    if (sets.empty())
        return;
    glBindVertexArray(vertex_array.name());
    glBindBuffer(GL_ARRAY_BUFFER, uv_sets.name());
    for (GLuint i = 0; i < sets.size(); ++i)
        float_attribute(first_location + i, 2, GL_FLOAT, sizeof(glm::vec2), sets[i] * vertex_count * sizeof(glm::vec2));
}

Result<GpuModel> GpuModel::upload(const Model& model) {
    GpuModel gpu;
    for (const Mesh& mesh : model.meshes) {
        if (!gpu.meshes_.emplace_back().upload(mesh))
            return fail(
                "cannot draw the mesh '{}': it has more weights or morph offsets than this OpenGL driver can hold",
                mesh.name);
    }
    return gpu;
}

} // namespace rigscope
