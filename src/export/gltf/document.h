#pragma once

#include "model/model.h"

#include <nlohmann/json.hpp>

#include <map>

namespace rigscope::gltf {

using Json = nlohmann::ordered_json;

/// Those of a list of vectors that are not zero.
struct SparseOffsets {
    std::vector<uint32_t> indices;
    std::vector<glm::vec3> values;

    /// The indices must not fall. Values at one index add up.
    void add(uint32_t index, const glm::vec3& value);
};

/// A glTF file being written: its JSON, its one buffer, and what it could not hold. Equal vertices, indices and
/// times are stored once, so copies of a mesh cost no more than one.
class Document { // NOLINT(bugprone-exception-escape): destroying JSON allocates
public:
    enum class Use : uint8_t { Other, Times, Vertices, Indices };

    Document();

    /// Appends to one of the file's lists, and returns the index.
    int add(const char* list, Json item);
    /// The same, unless an equal item was added this way.
    int add_once(const char* list, Json item);
    int add_view(std::string_view bytes, Use use);
    /// `width` floats an element: 1 to 4, or 16. The accessor has their range.
    int add_floats(std::span<const float> numbers, int width, Use use);
    template <glm::length_t N>
    int add_vectors(const std::vector<glm::vec<N, float>>& vectors, Use use) {
        return add_floats({&vectors[0].x, vectors.size() * N}, N, use);
    }
    /// A vertex attribute of `count` vectors, in a sparse accessor if that is smaller.
    int add_sparse(const SparseOffsets& vectors, size_t count);
    int add_indices(std::span<const uint32_t> indices);
    int add_joints(std::span<const glm::u16vec4> joints);

    void warn(const std::string& message);
    /// The whole .glb, which declares the extensions that its JSON has. Nothing can be added afterwards.
    std::string finish_as_glb();
    /// Likewise the text of a .gltf.
    std::string finish_as_gltf(const std::string& buffer_uri);
    const std::string& buffer() const { return buffer_; }

    Json json;
    std::vector<std::string> images; ///< the bytes of each in the JSON, which does not yet say where they are
    std::vector<std::string> warnings;

private:
    /// `layout` tells apart bytes that only happen to be equal, which glTF does not let share a view.
    int add_view_once(std::string_view bytes, Use use, const std::string& layout);
    void declare_buffer_and_extensions();

    std::string buffer_;
    std::multimap<std::tuple<size_t, Use, std::string>, int> views_; ///< by the hash of their bytes
    std::map<std::string, int> added_once_;                          ///< by list and text
};

template <glm::length_t N>
Json numbers_of(const glm::vec<N, float>& vector) {
    return std::vector<float>(&vector.x, &vector.x + N);
}

} // namespace rigscope::gltf
