#pragma once

#include "export/fbx/record.h"
#include "export/writers.h"

#include <cmath>

namespace rigscope::fbx_output {

using ObjectId = int64_t;
inline constexpr ObjectId scene_root = 0;

struct Object {
    ObjectId id;
    Record& record;
};

/// A file while it is filled, with the objects that later steps refer to.
struct File {
    const Model& model;
    Record objects{"Objects"};
    Record connections{"Connections"};
    Record takes{"Takes"};
    ExportWarnings warnings;
    std::vector<WrittenFile> images; ///< under the names that the file gives them

    std::vector<ObjectId> bone_nodes;
    std::vector<ObjectId> placement_nodes; ///< its bone's node, or a child of that
    std::vector<ObjectId> materials;
    std::vector<std::vector<ObjectId>> morph_channels; ///< for each morph, one on each geometry of its mesh

    Object add_object(std::string_view kind, std::string_view name, std::string_view name_class,
                      std::string_view subclass);
    void connect(ObjectId child, ObjectId parent);
    void connect(ObjectId child, ObjectId parent, std::string_view property);
};

inline int64_t to_ticks(double seconds) {
    return std::llround(seconds * 46'186'158'000.0);
}

/// A file has one frame rate: its first clip's.
inline double frame_rate_of(const Model& model) {
    return model.clips.empty() ? 30 : model.clips[0].frame_rate;
}

/// Whether a placement's transform goes into its vertices. A geometric transform cannot shear, and readers disagree
/// about what one does to a skin.
bool bakes_transform(const Model& model, const Placement& placement);

/// Whether each bone is a limb. Engines take only limbs for the bones of a skin.
std::vector<bool> find_limbs(const Model& model);

/// A limb that moves exactly as its parent does.
ObjectId add_twin_limb(File& file, const std::string& name, ObjectId parent);

// The steps, in the order that they depend on each other.
void add_nodes(File& file);
void add_materials(File& file, std::string_view image_prefix);
void add_meshes(File& file);
void add_takes(File& file);

} // namespace rigscope::fbx_output
