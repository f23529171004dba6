#pragma once

#include "import/draft.h"
#include "import/import.h"

#include <assimp/scene.h>

#include <span>
#include <string_view>
#include <unordered_map>

namespace rigscope::assimp {

/// The formats whose habits differ.
enum class Format : uint8_t { Fbx, X, Gltf, Collada, Obj, Bvh, Other };

/// The Assimp nodes that make one bone: FBX pivot helpers, outermost first, and then the node itself.
using NodeChain = std::vector<const aiNode*>;

/// An Assimp scene on its way to becoming a draft. The stages below run in the order they are declared.
struct Conversion {
    const aiScene& scene;
    Format format;
    Draft draft;
    std::vector<NodeChain> chains; ///< for each bone
    std::unordered_map<std::string, int> bone_named;
    /// For each bone, the morph channel of each of its mesh's shapes.
    std::unordered_map<int, std::vector<int>> morphs_of_bone;
    /// For a bone with a skinned mesh, the bone of each joint in Assimp's order. Without an entry, names decide.
    std::unordered_map<int, std::vector<int>> joints_of_bone;
};

void convert_nodes(Conversion& conversion);
void convert_materials(Conversion& conversion);
void convert_meshes(Conversion& conversion);
void convert_clips(Conversion& conversion);

inline std::string text(const aiString& string) {
    return {string.data, string.length};
}

inline glm::vec3 to_glm(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

inline glm::mat4 to_glm(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1};
}

/// One of Assimp's arrays, which may be null.
template <typename T>
std::span<T> items(T* array, unsigned count) {
    return {array, array == nullptr ? 0 : count};
}

} // namespace rigscope::assimp
