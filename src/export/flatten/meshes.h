#pragma once

#include "export/flatten.h"
#include "export/flatten/tracks.h"

namespace rigscope::flat {

/// Copies the meshes of instances into the flattened model, with the materials and textures that they use.
class MeshCopier {
public:
    /// The model must have its bones and clips, and the morphs of every instance. Lengths are multiplied by `unit`.
    MeshCopier(const Scene& scene, float unit, Flattened& result);

    /// `concealed` is that of the instance's pose.
    void add(const Instance& instance, const Targets& targets, std::span<const uint8_t> concealed);
    /// Drops the morphs of the meshes that were not added, and gives the new number of each that there was.
    std::vector<int> finish();

private:
    int add_mesh(Mesh mesh, const Targets& targets);
    std::vector<int> materials_for(const Model& source, std::vector<int> materials);
    int texture_for(const Texture& texture);

    float unit_;
    Model& model_;
    ExportWarnings& warnings_;
    std::vector<bool> ever_visible_; ///< for each bone
    std::map<const Model*, size_t> first_variants_;
    std::map<const Mesh*, int> rigid_meshes_;
    std::map<const Material*, int> materials_;
    std::map<const Texture*, int> textures_;
};

} // namespace rigscope::flat
