#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace rigscope {

/// What a file dialog is to ask.
struct FileQuestion {
    enum class Kind : uint8_t { Open, Save, Folder };

    Kind kind = Kind::Open;
    std::string title;
    std::filesystem::path start;         ///< a folder, or the file to suggest; empty for the usual folder
    std::vector<std::string> extensions; ///< in lower case, with their dots

    bool operator==(const FileQuestion&) const = default;
};

} // namespace rigscope
