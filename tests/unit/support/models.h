#pragma once

#include "import/import.h"
#include "scene/instance.h"

#include <filesystem>

namespace rigscope {

/// A folder that is removed with all that it holds.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const std::filesystem::path& path() const { return path_; }
    /// Makes any folders in the name too.
    std::filesystem::path write(const std::string& name, std::string_view content) const;

private:
    std::filesystem::path path_;
};

/// The bytes of a file in tests/data.
std::string data_file(const std::string& name);
std::filesystem::path sample_path(const std::string& name);
/// Every `from` in the text becomes `to`. Throws if there is none.
std::string replaced(std::string text, std::string_view from, std::string_view to);

Result<Model> try_import(const std::string& file_name, std::string_view bytes, const ImportOptions& options = {});
/// Throws if the import fails.
Model imported(const std::string& file_name, std::string_view bytes, const ImportOptions& options = {});
/// Empty if the import succeeds.
std::string import_error(const std::string& file_name, std::string_view bytes);
std::vector<std::string> bone_names(const Model& model);
std::vector<std::string> warning_codes(const Model& model);

/// Fills in the subtrees and bounds of depth-first bones.
Model model_of(Skeleton bones);
Instance instance_of(Model model);
Pose pose_of(const Instance& instance, double time_seconds = 0);
Pose pose_at(const Model& model, int clip, double time_seconds);
/// The world position of a point given in a bone's space.
glm::vec3 world_point(const Pose& pose, int bone, const glm::vec3& point = glm::vec3(0));
/// Of all placed meshes.
Bounds posed_bounds(const Model& model, const Pose& pose);

} // namespace rigscope
