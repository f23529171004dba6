#include "import/gltf/accessor.h"

#include "import/limits.h"
#include "import/parsing.h"

#include <limits>

namespace rigscope::gltf {
namespace {

template <typename T>
constexpr size_t width_of = sizeof(T) / sizeof(float); // NOLINT(bugprone-sizeof-expression): T may be float

template <typename T, typename Stored>
void convert_elements(const Elements& from, std::vector<T>& to) {
    constexpr bool is_whole = std::is_integral_v<Stored>;
    const bool normalized = is_whole && from.normalized;
    const float divisor = normalized ? static_cast<float>(std::numeric_limits<Stored>::max()) : 1;
    const float least = normalized ? -1 : std::numeric_limits<float>::lowest();
    for (size_t i = 0; i < from.count; ++i) {
        const char* const row = from.bytes + i * from.stride;
        if constexpr (std::is_same_v<T, uint32_t>) {
            to[i] = to_index(load<Stored>(row));
        } else {
            std::array<float, width_of<T>> numbers{};
            for (size_t k = 0; k < numbers.size(); ++k) {
                const auto number = static_cast<float>(load<Stored>(row + k * sizeof(Stored)));
                numbers[k] = is_whole ? std::max(number / divisor, least) : number;
            }
            std::memcpy(static_cast<void*>(&to[i]), numbers.data(), sizeof(T));
        }
    }
}

template <typename T>
std::vector<T> read_elements(const Elements& from) {
    std::vector<T> values(from.count, T(0));
    if (from.bytes == nullptr)
        return values;
    switch (from.component) {
    case Component::Byte: convert_elements<T, int8_t>(from, values); break;
    case Component::UnsignedByte: convert_elements<T, uint8_t>(from, values); break;
    case Component::Short: convert_elements<T, int16_t>(from, values); break;
    case Component::UnsignedShort: convert_elements<T, uint16_t>(from, values); break;
    case Component::UnsignedInt: convert_elements<T, uint32_t>(from, values); break;
    case Component::Float: convert_elements<T, float>(from, values); break;
    }
    return values;
}

Component component_of(const Item& type) {
    const uint64_t code = type.whole();
    if (code < 5120 || code > 5126 || code == 5124)
        type.refuse("{} is no type of number", code);
    return static_cast<Component>(code);
}

/// Nothing that is read has the smaller matrices, whose columns are padded.
size_t width_of_type(const Item& type) {
    static const std::map<std::string, size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const auto found = widths.find(type.text());
    if (found == widths.end())
        type.refuse("'{}' does not fit what the accessor is used for", type.text());
    return found->second;
}

/// Finds the elements in the buffer view that `holder` names.
void locate(File& file, const Item& holder, Elements& elements) {
    const std::string_view bytes = file.view(holder["bufferView"]);
    const size_t size = elements.width * size_of(elements.component);
    const Item stride = file.entry("bufferViews", holder["bufferView"])["byteStride"];
    constexpr size_t longest_stride = 1 << 16; // the specification says 252; this keeps the products small
    elements.stride = stride.whole(0) == 0 ? size : stride.whole();
    if (elements.stride < size || elements.stride > longest_stride)
        stride.refuse("{} does not fit the elements of {}, which have {} bytes", elements.stride, holder.place(), size);
    if (elements.count == 0)
        return;
    const uint64_t offset = holder["byteOffset"].whole(0);
    if (const uint64_t end = offset + (elements.count - 1) * elements.stride + size; end > bytes.size())
        holder.refuse("it ends at byte {}, and its buffer view has only {}", end, bytes.size());
    elements.bytes = bytes.data() + offset;
}

} // namespace

size_t size_of(Component component) {
    return component <= Component::UnsignedByte ? 1 : component <= Component::UnsignedShort ? 2 : 4;
}

Accessor::Accessor(File& file, const Item& index, const Elements* decoded) : item_(file.entry("accessors", index)) {
    dense_ = {.count = item_["count"].whole(),
              .width = width_of_type(item_["type"]),
              .component = component_of(item_["componentType"]),
              .normalized = item_["normalized"].flag(false)};
    if (count() > limits::corners.most)
        item_.refuse("it has {} elements, and the limit is {}", count(), limits::corners.most);
    sparse_values_ = dense_;
    sparse_values_.count = 0;
    if (decoded != nullptr) {
        if (decoded->width != width())
            item_.refuse("it has {} numbers in an element, and its Draco data has {}", width(), decoded->width);
        dense_ = *decoded;
        dense_.normalized = sparse_values_.normalized;
    } else if (item_["bufferView"]) {
        locate(file, item_, dense_);
    }
    if (const Item sparse = item_["sparse"])
        add_sparse(file, sparse);
}

void Accessor::add_sparse(File& file, const Item& sparse) {
    sparse_values_.count = sparse["count"].whole();
    if (sparse_values_.count > count())
        sparse.refuse("it replaces {} elements, of {}", sparse_values_.count, count());
    Elements indices{.count = sparse_values_.count, .component = component_of(sparse["indices"]["componentType"])};
    locate(file, sparse["indices"], indices);
    locate(file, sparse["values"], sparse_values_);
    sparse_indices_ = read_elements<uint32_t>(indices);
    for (const uint32_t replaced : sparse_indices_) {
        if (replaced >= count())
            sparse.refuse("it replaces element {}, and there are only {}", replaced, count());
    }
}

void Accessor::require_width(size_t width) const {
    if (dense_.width != width)
        item_.refuse("its elements have {} numbers, and what it is used for needs {}", dense_.width, width);
}

template <typename T>
std::vector<T> Accessor::read() const {
    require_width(width_of<T>);
    std::vector<T> values = read_elements<T>(dense_);
    const std::vector<T> replacements = read_elements<T>(sparse_values_);
    for (size_t i = 0; i < replacements.size(); ++i)
        values[sparse_indices_[i]] = replacements[i];
    return values;
}

SparseVectors Accessor::read_nonzero() const {
    require_width(3);
    const bool rises = std::ranges::adjacent_find(sparse_indices_, std::greater_equal()) == sparse_indices_.end();
    if (dense_.bytes == nullptr && rises)
        return {sparse_indices_, read_elements<glm::vec3>(sparse_values_)};
    SparseVectors nonzero;
    const std::vector<glm::vec3> all = read<glm::vec3>();
    for (uint32_t i = 0; i < all.size(); ++i) {
        if (all[i] != glm::vec3(0)) {
            nonzero.indices.push_back(i);
            nonzero.values.push_back(all[i]);
        }
    }
    return nonzero;
}

template std::vector<uint32_t> Accessor::read() const;
template std::vector<float> Accessor::read() const;
template std::vector<glm::vec2> Accessor::read() const;
template std::vector<glm::vec3> Accessor::read() const;
template std::vector<glm::vec4> Accessor::read() const;
template std::vector<glm::mat4> Accessor::read() const;

} // namespace rigscope::gltf
