#pragma once

#include "session/parameters.h"
#include "session/task.h"

// The parts of the table of operations, a file for each, and what they borrow from each other.
namespace rigscope::operations {

using OptionalFile = std::optional<std::filesystem::path>;
using Files = std::vector<std::filesystem::path>;

std::vector<Operation> opening_operations();
std::vector<Operation> browsing_operations();
std::vector<Operation> saving_operations();
std::vector<Operation> import_operations();
std::vector<Operation> retarget_operations();
std::vector<Operation> fix_operations();
std::vector<Operation> takes_operations();
std::vector<Operation> history_operations();
std::vector<Operation> setting_operations();
std::vector<Operation> pose_operations();
std::vector<Operation> limb_operations(); ///< they end those of posing
std::vector<Operation> vehicle_operations();
std::vector<Operation> clip_operations();
std::vector<Operation> key_operations();
std::vector<Operation> mending_operations();
std::vector<Operation> driver_operations();
std::vector<Operation> instance_operations();
std::vector<Operation> time_operations();
std::vector<Operation> view_operations();
std::vector<Operation> inspecting_operations();
std::vector<Operation> comparing_operations();
std::vector<Operation> output_operations();

/// For an operation that is about to drop the document: it offers to save unsaved work first.
Result<> offer_to_save(Task& task);

Result<> reload_files(Task& task, const Files& changed);
Result<> locate_file(Task& task, const std::filesystem::path& missing, const OptionalFile& found);
Result<> recover_work(Task& task);
Result<> open_files(Task& task, const Files& given);
Result<> browse_folder(Task& task, const OptionalFile& given);
FileQuestion where_is(const std::filesystem::path& missing, const std::filesystem::path& scene_path);

Result<> borrow_from(Task& task, const Files& given);
/// The file's full path. It fails unless the active instance borrows from it.
Result<std::filesystem::path> borrowed_path(Task& task, const std::filesystem::path& file);
/// Takes away the mirror image of the clip of this name, if it has one, and whatever plays it.
void drop_mirrored_clip(Task& task, const std::string& key);
Result<> use_takes(Task& task, const OptionalFile& given);
Result<> use_environment(Task& task, const OptionalFile& given);
Result<> save_takes(Task& task, const OptionalFile& given);
/// The answer that lets a chosen takes.def have lines which do not fit the model.
inline constexpr std::string_view skip_bad_lines = "skip-bad-lines";
/// What is wrong with the first such line.
std::optional<std::string> first_bad_takes_line(const ClipLibrary& library);

/// Changes the active instance and its copies, which are all that have the same model with the same import options.
void change_copies(Task& task, const std::function<void(InstanceEntry&)>& change);
/// A question for a file that most likely lies beside the active instance's model.
FileQuestion beside_the_model(const Task& task, FileQuestion question);

/// Has the active instance play this clip, or none, from its beginning.
void play_from_start(Task& task, const ClipName& clip);
/// Makes each instance's first clip loop, for a timeline that is about to outlast it. A sequence stays as it is.
void loop_first_clips(Document& document);
/// Within the limits of the bone's pins and its own. It returns what was kept.
BoneEdit store_edit(Task& task, int bone, const BoneEdit& wanted);
/// Keeps a changed edit from going beyond a vehicle's guessed limits, or further beyond them.
void keep_within_controls(const Task& task, int bone, BoneEdit& edit);

void remove_target_at(Document& document, size_t place);
void store_camera(Task& task, const Camera& camera);

/// Removes the entries of a set or a map that stand for this bone, however they spell its path.
template <typename Container>
void erase_bone(Container& container, const Names& names, int bone) {
    std::erase_if(container, [&](const auto& entry) {
        if constexpr (requires { entry.first; })
            return names.find(entry.first) == bone;
        else
            return names.find(entry) == bone;
    });
}

} // namespace rigscope::operations
