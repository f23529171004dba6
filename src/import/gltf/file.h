#pragma once

#include "import/gltf/item.h"

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

namespace rigscope::gltf {

/// Told the size of what is about to be read besides the file itself: another file, or data once it is inflated.
using OnMoreInput = std::function<void(uint64_t bytes)>;

/// A .gltf or a .glb: its JSON, and its buffers, which are read when they are first needed. Throws ReadError.
class File {
public:
    File(std::string bytes, std::filesystem::path path, OnMoreInput on_more_input = {});
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    /// If so, nothing else can be asked of it.
    bool is_version_1() const { return is_version_1_; }
    const Item& root() const { return root_; }
    /// The entry of a list at the root, such as "accessors", that an index refers to.
    Item entry(std::string_view list, const Item& index) const;

    /// The bytes of the buffer view with this index, inflated. They last as long as the file.
    std::string_view view(const Item& index);
    /// Counts data that is about to be made against the limit.
    void count_input(uint64_t bytes);
    /// The paths of the buffers that have been read.
    const std::vector<std::string>& other_files() const { return other_files_; }

private:
    std::string_view split_glb();
    std::string_view range(const Item& view);
    std::string_view buffer(const Item& index);
    std::string read_buffer_file(const Item& buffer);

    std::string bytes_;
    std::filesystem::path path_;
    OnMoreInput on_more_input_;
    std::unique_ptr<Json> json_;
    Item root_;
    bool is_version_1_ = false;
    std::optional<std::string_view> binary_chunk_;
    std::map<size_t, std::string> buffers_;
    std::map<size_t, std::string> inflated_views_;
    std::vector<std::string> other_files_;
    uint64_t input_bytes_ = 0;
};

/// What a data: URI holds; nothing for any other URI.
std::optional<std::string> data_of_uri(std::string_view uri);

} // namespace rigscope::gltf
