#pragma once

#include "import/parsing.h"

#include <string>
#include <string_view>

namespace rigscope::iqm {

inline constexpr std::string_view signature{"INTERQUAKEMODEL\0", 16};

/// The header's numbers, in their order.
enum class Field : uint8_t {
    Version,
    FileSize,
    Flags,
    TextSize,
    Text,
    MeshCount,
    Meshes,
    ArrayCount,
    VertexCount,
    Arrays,
    TriangleCount,
    Triangles,
    Adjacency,
    JointCount,
    Joints,
    PoseCount,
    Poses,
    AnimationCount,
    Animations,
    FrameCount,
    FrameChannelCount,
    Frames,
    Bounds,
    CommentSize,
    Comment,
    ExtensionCount,
    Extensions,
};

/// Records of 32-bit words, all within the file.
struct Table {
    const char* start = nullptr;
    size_t count = 0;
    size_t words = 0; ///< of each record

    template <typename T = uint32_t>
    T at(size_t record, size_t word) const {
        return load<T>(start + 4 * (record * words + word));
    }
};

/// A view of a file's bytes that checks every range. It throws ReadError.
class File {
public:
    explicit File(std::string_view bytes);

    uint32_t operator[](Field field) const {
        return load<uint32_t>(bytes_.data() + signature.size() + 4 * static_cast<size_t>(field));
    }
    /// `count` items of `item_size` bytes. `what` names them in an error.
    const char* range(uint32_t offset, uint64_t count, uint64_t item_size, std::string_view what) const;
    Table table(Field offset, Field count, size_t words, std::string_view what) const;
    std::string text_at(uint32_t offset) const;

private:
    std::string_view bytes_;
    std::string_view text_;
};

} // namespace rigscope::iqm
