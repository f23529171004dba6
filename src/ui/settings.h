#pragma once

#include "errors/result.h"
#include "scene/bone_text.h"

#include <glm/glm.hpp>

#include <filesystem>
#include <vector>

namespace rigscope::ui {

/// What the window remembers between runs. Lengths are at a display scale of 1.
struct Settings {
    glm::ivec2 window_size{1360, 820};
    float tree_width = 250;
    float properties_width = 330;
    float timeline_height = 104;
    std::vector<std::filesystem::path> recent_files; ///< the newest first
    Syntax syntax = Syntax::Glm;                     ///< of copied matrices

    bool operator==(const Settings&) const = default;
    void add_recent(const std::filesystem::path& path);
};

/// Whatever is missing or unreadable gets its default.
Settings read_settings(const std::filesystem::path& file);

/// Keeps the members that it does not know, and sets a file that is not JSON aside as FILE.bak.
Result<> write_settings(const std::filesystem::path& file, const Settings& settings);

} // namespace rigscope::ui
