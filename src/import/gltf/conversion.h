#pragma once

#include "import/draft.h"
#include "import/gltf/file.h"

#include <unordered_map>

namespace rigscope::gltf {

/// A file on its way into a draft.
struct Conversion {
    File& file;
    Draft& draft;
    std::vector<int> bone_of_node; ///< `none` outside the scene
    std::vector<Item> node_of_bone;
    std::vector<int> bones_children_first;
    std::unordered_map<int, std::vector<int>> morphs_of_bone;
    std::unordered_map<std::string, size_t> warning_with_message;

    /// Each message is given once for the file, with a count.
    void warn_once(const char* code, const std::string& message);
    void leave_out(const std::string& message) { warn_once("not-read", message); }
    /// Of the node with this index.
    int bone_at(const Item& index) const { return bone_of_node[index.index_in(file.root()["nodes"])]; }
};

/// Refuses a file that requires an unknown extension, and warns of each that is left out.
void check_extensions(Conversion& conversion);
/// Whether it belongs to a material, and is drawn.
bool is_drawn_extension(std::string_view name);
void warn_of_undrawn_extension(Conversion& conversion, const std::string& name);

// In this order.
void convert_nodes(Conversion& conversion);
void convert_meshes(Conversion& conversion);
void convert_clips(Conversion& conversion);
void convert_vrm(Conversion& conversion);

} // namespace rigscope::gltf
