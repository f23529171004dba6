#pragma once

#include "export/gltf/textures.h"

namespace rigscope::gltf {

/// Adds materials and their images to a document as meshes ask for them, each once.
class MaterialWriter {
public:
    explicit MaterialWriter(Document& document) : document_(document), textures_(document) {}

    /// glTF numbers the UV sets that a material names, so meshes that order theirs differently get one each.
    int index_for(const Model& model, const Material& material, const Mesh& mesh);

private:
    Document& document_;
    TextureWriter textures_;
    std::map<std::pair<const Material*, std::vector<size_t>>, int> materials_; ///< with each map's UV set
};

} // namespace rigscope::gltf
