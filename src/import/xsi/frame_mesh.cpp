#include "import/xsi/geometry.h"

namespace rigscope::xsi {
namespace {

/// The SI_ templates give indices for any of the faces, each after its number. Those from DirectX have no numbers,
/// and their UVs no faces at all.
template <glm::length_t N>
CornerAttribute<glm::vec<N, float>> read_attribute(const Block& parent, const std::string& type,
                                                   const DraftMesh& mesh) {
    const Block* const numbered = parent.find("SI_" + type);
    const Block* const block = numbered != nullptr || N == 4 ? numbered : parent.find(type);
    if (block == nullptr)
        return {};
    Values values(*block);
    CornerAttribute<glm::vec<N, float>> attribute{values.vectors<N>()};
    if (values.numbers_left() == 0)
        return attribute;

    std::vector<size_t> first_corners{0};
    for (const uint32_t size : mesh.face_sizes)
        first_corners.push_back(first_corners.back() + size);
    attribute.indices.assign(mesh.corner_points.size(), UINT32_MAX);
    for (size_t listed = 0, count = values.count(); listed < count; ++listed) {
        const size_t face = numbered != nullptr ? values.index() : listed;
        for (size_t corner = 0, size = values.count(); corner < size; ++corner) {
            const uint32_t index = values.index();
            if (face < mesh.face_sizes.size() && corner < mesh.face_sizes[face])
                attribute.indices[first_corners[face] + corner] = index;
        }
    }
    return attribute;
}

} // namespace

DraftMesh read_frame_mesh(const Block& block) {
    Values values(block);
    DraftMesh mesh{.points = values.vectors<3>()};
    mesh.face_sizes.resize(values.count());
    for (uint32_t& size : mesh.face_sizes) {
        size = static_cast<uint32_t>(values.count());
        for (uint32_t corner = 0; corner < size; ++corner)
            mesh.corner_points.push_back(values.index());
    }
    mesh.normals = read_attribute<3>(block, "MeshNormals", mesh);
    mesh.colors = read_attribute<4>(block, "MeshVertexColors", mesh);
    mesh.uv_sets.push_back({"", read_attribute<2>(block, "MeshTextureCoords", mesh)});

    if (const Block* list = block.find("MeshMaterialList")) {
        Values slots(*list);
        slots.skip(1);
        mesh.face_slots.resize(slots.count());
        for (uint32_t& slot : mesh.face_slots)
            slot = slots.index();
    }
    return mesh;
}

} // namespace rigscope::xsi
