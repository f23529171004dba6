#pragma once

#include "import/draft.h"
#include "import/fbx/document.h"

#include <map>

namespace rigscope::fbx {

/// A property that curves may drive.
using PropertyRef = std::pair<const Object*, std::string>;

/// A document on its way to becoming a draft. The stages below run in the order they are declared.
struct Conversion {
    const Document& document;
    Draft draft;
    double ticks_per_second = 0;
    double frame_rate = 0;
    std::vector<const Object*> nodes; ///< for each bone
    std::unordered_map<const Object*, int> bone_of;
    /// For each morph channel, the properties that may hold its percentage, the likeliest first.
    std::vector<std::vector<PropertyRef>> morph_sources;
};

/// Such a node never shows, whatever its own visibility does.
bool is_on_hidden_layer(const Object& node);

void convert_settings(Conversion& conversion);
void convert_nodes(Conversion& conversion);
void convert_meshes(Conversion& conversion);
void convert_clips(Conversion& conversion);

} // namespace rigscope::fbx
