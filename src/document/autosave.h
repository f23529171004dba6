#pragma once

#include "errors/result.h"
#include "scene/scene.h"

namespace rigscope {

/// A copy of unsaved work, one for each running window. Only a crash leaves it behind.
class Autosave {
public:
    explicit Autosave(std::filesystem::path folder);

    /// `scene_path` is where the scene belongs; empty if it has never been saved.
    Result<> write(const Scene& scene, const std::filesystem::path& scene_path) const;
    /// The same, for the text of a scene file with absolute paths. `saved_text` is what the file at `scene_path` held
    /// when the work began, so that a change by someone else can still be noticed after a recovery.
    Result<> write_text(std::string_view text, const std::filesystem::path& scene_path,
                        std::string_view saved_text) const;
    void clear() const { discard(own_file_); }

    /// The newest copy whose window is gone, if any.
    std::optional<std::filesystem::path> left_behind() const;
    /// All of them, the newest first.
    std::vector<std::filesystem::path> all_left_behind() const;
    static std::filesystem::path scene_path_of(const std::filesystem::path& copy);
    static std::string saved_text_of(const std::filesystem::path& copy);
    static void discard(const std::filesystem::path& copy);

private:
    std::filesystem::path own_file_;
};

} // namespace rigscope
