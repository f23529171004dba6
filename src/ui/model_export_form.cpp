#include "ui/model_export_form.h"

#include "base/text.h"
#include "ui/toolkit/form.h"

#include <algorithm>

namespace rigscope::ui {
namespace {

std::vector<ExportFormat> formats_with_clips() {
    std::vector<ExportFormat> formats;
    std::ranges::remove_copy_if(export_formats(), std::back_inserter(formats), &ExportFormat::is_still);
    return formats;
}

bool has_edits(const Instance& instance) {
    return !instance.setup.edits.empty() || !instance.setup.morph_weights.empty();
}

} // namespace

void ModelExportForm::start(Controls& controls, bool is_still) const {
    constexpr std::array<const char*, 3> travels{"as-played", "in-place", "travelling"};
    controls.run("rest-pose", rest_pose_);
    const bool has_clips = !is_still && !offered_clips_.empty(); // otherwise their options do not show
    const bool chooses_clips = has_clips && chosen_clips_.size() < offered_clips_.size();
    controls.run(Call{"only-clip", chooses_clips ? chosen_clips_ : std::vector<std::string>()});
    controls.run("root-motion", travels.at(is_still ? 0 : static_cast<size_t>(travel_)));
    controls.run("file-per-clip", file_per_clip_ && has_clips);
    controls.run("no-meshes", without_meshes_ && has_clips);
    controls.run("preset", preset() != nullptr && !is_still ? preset()->name : std::string_view("none"));
    const std::string_view extension =
        preset() != nullptr ? preset()->extension : formats_with_clips()[format_].extension;
    controls.run("export", is_still ? std::string_view(".obj") : extension);
}

void ModelExportForm::draw_clip_list() {
    bool has_all = chosen_clips_.size() == offered_clips_.size();
    const std::string summary = has_all ? "All" : std::format("{} of {}", chosen_clips_.size(), offered_clips_.size());
    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    probe::mark("export.clips", corner, corner + glm::vec2(share_of_line(), ImGui::GetFrameHeight()));
    ImGui::SetNextItemWidth(share_of_line());
    if (!ImGui::BeginCombo("##export.clips", summary.c_str(), ImGuiComboFlags_HeightLarge))
        return;
    if (checkbox("export.clip.all", "All", has_all))
        chosen_clips_ = has_all ? offered_clips_ : std::vector<std::string>();
    ImGui::Separator();
    for (size_t i = 0; i < offered_clips_.size(); ++i) {
        const std::string& name = offered_clips_[i];
        bool ticked = std::ranges::count(chosen_clips_, name) > 0;
        if (checkbox(std::format("export.clip.{}", i), "", ticked) && std::erase(chosen_clips_, name) == 0)
            std::ranges::copy_if(offered_clips_, std::back_inserter(chosen_clips_),
                                 [&](const std::string& namesake) { return namesake == name; });
        ImGui::SameLine();
        label(printable(name));
    }
    ImGui::EndCombo();
}

void ModelExportForm::draw_clips(const Scene& scene) {
    if (std::vector<std::string> names = flattened_clip_names(scene); names != offered_clips_)
        chosen_clips_ = offered_clips_ = std::move(names);
    if (offered_clips_.empty())
        return;
    form_label("Clips");
    draw_clip_list();
    form_label("Travel");
    choice_combo("export.travel", {"As it plays now", "In place", "Travelling"}, travel_, share_of_line());
    form_label("");
    checkbox("export.file-per-clip", "A file for each clip", file_per_clip_);
    ImGui::SameLine(0, px(14));
    checkbox("export.no-meshes", "No meshes", without_meshes_);
}

void ModelExportForm::draw_format() {
    form_label("Engine");
    combo(
        "export.preset", static_cast<int>(engine_presets().size()) + 1,
        [](int i) { return std::string(i == 0 ? "Any" : engine_presets()[i - 1].title); }, engine_, share_of_line());
    if (preset() != nullptr)
        return;
    const std::vector<ExportFormat> formats = formats_with_clips();
    form_label("File");
    combo(
        "export.format", static_cast<int>(formats.size()), [&](int i) { return std::string(formats[i].title); },
        format_, share_of_line());
}

bool ModelExportForm::draw(const Scene& scene, bool is_still) {
    const int engine_before = engine_;
    if (!is_still)
        draw_format();
    // An engine builds its skeleton on the rest pose, and a frame that was only being watched is no work to keep.
    if (engine_ != engine_before && preset() != nullptr && std::ranges::none_of(scene.instances, has_edits))
        rest_pose_ = true;
    form_label("Pose");
    choice_combo("export.pose", {"As it is now, with the edits", "At rest"}, rest_pose_, share_of_line());
    if (!is_still && scene.active_instance()->clip() != nullptr) {
        form_label("");
        label(rest_pose_ ? "Edits are left out of the clips too." : "This frame becomes the file's rest pose.",
              color::dim);
    }
    if (!is_still)
        draw_clips(scene);
    return is_still || offered_clips_.empty() || !chosen_clips_.empty();
}

} // namespace rigscope::ui
