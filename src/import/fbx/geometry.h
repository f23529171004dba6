#pragma once

#include "import/draft.h"
#include "import/fbx/tree.h"
#include <algorithm>

namespace rigscope::fbx {

/// Points, faces, normals, UV sets and colours, from a Geometry record or an FBX 6 Model.
void read_geometry(const Record& geometry, DraftMesh& mesh);

/// For each face, the number that a layer such as LayerElementMaterial gives it; `missing` where it gives none.
std::vector<int32_t> read_face_numbers(const Record& layer, std::string_view array_name, const DraftMesh& mesh,
                                       int32_t missing);

/// Normals from smoothing groups or hard edges, for a mesh that has none. Empty if it has neither.
CornerAttribute<glm::vec3> normals_from_smoothing(const Record& geometry, const DraftMesh& mesh);

/// A record's numbers, N at a time.
template <glm::length_t N>
std::vector<glm::vec<N, float>> read_vectors(const Record& record) {
    const std::vector<float> numbers = record.numbers<float>();
    std::vector<glm::vec<N, float>> vectors(numbers.size() / N);
    std::copy_n(numbers.begin(), vectors.size() * N, reinterpret_cast<float*>(vectors.data()));
    return vectors;
}

} // namespace rigscope::fbx
