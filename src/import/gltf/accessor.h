#pragma once

#include "import/gltf/file.h"

namespace rigscope::gltf {

enum class Component : uint16_t {
    Byte = 5120,
    UnsignedByte = 5121,
    Short = 5122,
    UnsignedShort = 5123,
    UnsignedInt = 5125,
    Float = 5126,
};

size_t size_of(Component component);

/// Rows of numbers, in bytes that are known to be there.
struct Elements {
    const char* bytes = nullptr; ///< null if all are zero
    size_t count = 0;
    size_t stride = 0;
    size_t width = 1;
    Component component = Component::Float;
    bool normalized = false;
};

/// The elements of an accessor that are not zero, by rising index.
struct SparseVectors {
    std::vector<uint32_t> indices;
    std::vector<glm::vec3> values;
};

/// An accessor whose ranges have been checked. The file must outlive it.
class Accessor {
public:
    /// `decoded` stands in for its buffer view, where Draco holds the data.
    Accessor(File& file, const Item& index, const Elements* decoded = nullptr);

    const Item& item() const { return item_; }
    size_t count() const { return dense_.count; }
    size_t width() const { return dense_.width; }

    /// T is uint32_t, float, a vector or a mat4, and must be as wide as the elements.
    template <typename T>
    std::vector<T> read() const;
    /// It takes no room for the zeros of a sparse accessor.
    SparseVectors read_nonzero() const;

private:
    void add_sparse(File& file, const Item& sparse);
    void require_width(size_t width) const;

    Item item_;
    Elements dense_;
    std::vector<uint32_t> sparse_indices_;
    Elements sparse_values_;
};

} // namespace rigscope::gltf
