#pragma once

#include "import/gltf/accessor.h"

namespace rigscope::gltf {

/// What a primitive's KHR_draco_mesh_compression holds.
class DracoPrimitive {
public:
    DracoPrimitive(File& file, const Item& packing);

    /// Null for an attribute that it does not hold.
    const Elements* attribute(const std::string& name) const;
    /// Three for each triangle.
    const std::vector<uint32_t>& corners() const { return corners_; }

private:
    struct Attribute {
        std::vector<char> bytes;
        Elements elements;
    };

    std::map<std::string, Attribute> attributes_;
    std::vector<uint32_t> corners_;
};

} // namespace rigscope::gltf
