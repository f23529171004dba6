#pragma once

#include "import/collada/document.h"
#include "import/draft.h"

#include <map>

namespace rigscope::collada {

/// The node that a bone was made from. A node that is instanced twice makes two bones.
struct PlacedNode {
    Element element;
    int depth = 0;
    int subtree_end = 0; ///< the bones stand depth first
};

/// For each value of an attribute, the bones whose nodes have it, in order.
using BoneIndex = std::map<std::string_view, std::vector<int>, std::less<>>;

/// A document on its way to becoming a draft. The stages below run in the order they are declared.
struct Conversion {
    Document& document;
    Draft draft;
    std::vector<PlacedNode> nodes; ///< for each bone
    BoneIndex by_id;
    BoneIndex by_sid;
    BoneIndex by_name;
    std::map<Element, int> materials;
    /// By the ids of a morph, its weights and their array: for each of its instances, each target's channel or `none`.
    std::map<std::string, std::vector<std::vector<int>>, std::less<>> morph_channels;

    struct Dropped {
        size_t count = 0;
        std::string example;
    };
    std::map<std::string, Dropped> dropped;

    /// Counts something for the one `not-read` warning of its kind. `what` is a plural.
    void drop(const std::string& what, std::string_view example, size_t count = 1) {
        dropped.try_emplace(what, Dropped{0, std::string(example)}).first->second.count += count;
    }
};

void convert_nodes(Conversion& conversion, Element visual_scene);
void convert_materials(Conversion& conversion);
void convert_meshes(Conversion& conversion);
void convert_clips(Conversion& conversion);

/// The highest bone with this value in the subtree of `root`, which may be `none` for the whole scene; or `none`.
int bone_within(const Conversion& conversion, const BoneIndex& index, std::string_view value, int root);
/// The same, in the smallest subtree around `bone` that has one.
int bone_near(const Conversion& conversion, const BoneIndex& index, std::string_view value, int bone);

/// The name that the material's maps have for their UV set, in its effect.
std::string uv_name_of(const Document& document, Element material);

} // namespace rigscope::collada
