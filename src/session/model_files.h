#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace rigscope {

enum class FolderDepth : uint8_t { TopOnly, Any };

/// The files of a folder that are models by their extension, in no order. What cannot be read is passed over.
std::vector<std::filesystem::path> models_in(const std::filesystem::path& folder, FolderDepth depth);

bool is_a_folder(const std::filesystem::path& path);

} // namespace rigscope
