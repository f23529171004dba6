#include "support/models.h"

#include "base/files.h"
#include "os/path.h"
#include "os/process.h"
#include "pose/deform.h"
#include "scene/evaluate.h"

#include <algorithm>
#include <atomic>
#include <fstream>

namespace rigscope {

namespace fs = std::filesystem;

TempFolder::TempFolder() {
    static std::atomic<int> made = 0;
    path_ = full_path(fs::temp_directory_path() / std::format("rigscope-test-{}-{}", os::process_token(), ++made));
    if (!fs::create_directory(path_))
        throw std::runtime_error("cannot make a temporary folder");
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(const std::string& name, std::string_view content) const {
    fs::path file = path_ / os::path_from_utf8(name);
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

std::string data_file(const std::string& name) {
    return read_file(fs::path(RIGSCOPE_SOURCE_DIR) / "tests/data" / name).value();
}

fs::path sample_path(const std::string& name) {
    return full_path(RIGSCOPE_SOURCE_DIR) / "assets/samples" / name;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    if (!text.contains(from))
        throw std::invalid_argument(std::format("the text has no '{}'", from));
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

Result<Model> try_import(const std::string& file_name, std::string_view bytes, const ImportOptions& options) {
    const TempFolder folder;
    return import_model(folder.write("models/" + file_name, bytes), options);
}

Model imported(const std::string& file_name, std::string_view bytes, const ImportOptions& options) {
    Result<Model> model = try_import(file_name, bytes, options);
    if (!model)
        throw std::runtime_error(model.error().message);
    return std::move(*model);
}

std::string import_error(const std::string& file_name, std::string_view bytes) {
    const Result<Model> model = try_import(file_name, bytes);
    return model ? "" : model.error().message;
}

std::vector<std::string> bone_names(const Model& model) {
    std::vector<std::string> names(model.bones.size());
    std::ranges::transform(model.bones, names.begin(), &Bone::name);
    return names;
}

std::vector<std::string> warning_codes(const Model& model) {
    std::vector<std::string> codes(model.warnings.size());
    std::ranges::transform(model.warnings, codes.begin(), &Warning::code);
    return codes;
}

Model model_of(Skeleton bones) {
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        for (int above = bone; above != none; above = bones[above].parent)
            bones[above].subtree_end = bone + 1;
    }
    Model model{.bones = std::move(bones)};
    model.rest_bounds = bounds_of(rest_pose(model).world.pivots);
    return model;
}

Instance instance_of(Model model) {
    return make_instance({"/model.fbx"}, std::make_shared<const Model>(std::move(model)));
}

Pose pose_of(const Instance& instance, double time_seconds) {
    return evaluate({.instances = {instance}, .clock = {time_seconds}})[0];
}

Pose pose_at(const Model& model, int clip, double time_seconds) {
    Instance instance = instance_of(model);
    instance.setup.program.clip = clip;
    return pose_of(instance, time_seconds);
}

glm::vec3 world_point(const Pose& pose, int bone, const glm::vec3& point) {
    return transform_point(pose.world.bone_to_world.at(bone), point);
}

Bounds posed_bounds(const Model& model, const Pose& pose) {
    Bounds bounds;
    for (const Placement& placement : model.placements)
        bounds.include(bounds_of(posed_positions(model, placement, pose)));
    return bounds;
}

} // namespace rigscope
