#include "base/files.h"
#include "base/text.h"
#include "clips/fitting.h"
#include "document/humanoid_of.h"
#include "scene/lookup.h"
#include "session/operations/groups.h"

#include <algorithm>

// How the clips of other skeletons are fitted to the active instance and its copies, and mirrored clips.
namespace rigscope::operations {
namespace {

Result<> set_retarget_mode(Task& task, int chosen, const OptionalFile& file) {
    constexpr std::array modes{RetargetMode::Auto, RetargetMode::Names, RetargetMode::Humanoid, RetargetMode::Off};
    if (!task.state().is_open()) {
        if (file)
            return fail("retarget: nothing is open yet, so it holds for all files; leave out {}", shown(*file));
        task.state().choices.open.retarget = modes.at(chosen);
        return {};
    }
    if (task.entry().files.borrowed.empty())
        return fail(task.about_the_model({"it borrows no clips; `retarget` goes after `animation`, or before `open`"}));
    const Result<std::filesystem::path> only = file ? borrowed_path(task, *file) : std::filesystem::path();
    return only.transform([&](const std::filesystem::path& path) {
        change_copies(task, [&](InstanceEntry& entry) {
            for (BorrowedFile& borrowed : entry.files.borrowed)
                borrowed.retarget = path.empty() || borrowed.path == path ? modes.at(chosen) : borrowed.retarget;
        });
    });
}

Parameter<std::string> role_word() {
    return parsed("ROLE", [](std::string_view text) -> Result<std::string> {
        std::vector<std::string> names;
        for (int role = 0; role < retarget::role_count; ++role) {
            if (equal_ignoring_case(names.emplace_back(retarget::role_name(role)), text))
                return names.back();
        }
        return fail("no joint is called '{}'; the nearest: '{}'", printable(text), nearest_names(text, names, 1)[0]);
    });
}

/// A bone has one role, so an earlier choice of it is dropped.
void choose_joint(JointChoices& choices, const std::string& role, const std::string& bone) {
    std::erase_if(choices, [&](const auto& choice) { return !bone.empty() && choice.second == bone; });
    choices[role] = bone;
}

Result<> set_own_joint(Task& task, const std::string& role, const std::optional<std::string>& word) {
    const Result<int> bone = word ? task.bone(*word) : none;
    return bone.transform([&](int index) {
        const std::string choice = index == none ? "" : joint_choice_for(task.instance(), index);
        change_copies(task, [&](InstanceEntry& entry) { choose_joint(entry.files.body.joints, role, choice); });
    });
}

Result<SharedModel> lender_at(Task& task, const std::filesystem::path& file) {
    return borrowed_path(task, file).and_then([&](const std::filesystem::path& path) {
        return *task.state().assets.find({path, task.instance().file.options});
    });
}

/// Gives the choices to every borrowed file that has the lender's bones.
void share_choices(Task& task, const Model& lender, const JointChoices& choices) {
    change_copies(task, [&](InstanceEntry& entry) {
        for (BorrowedFile& borrowed : entry.files.borrowed) {
            const Result<SharedModel>* const other =
                task.state().assets.find({borrowed.path, entry.files.model.options});
            if (other != nullptr && *other && have_the_same_bones(***other, lender))
                borrowed.joints = choices;
        }
    });
}

Result<> set_source_joint(Task& task, const std::filesystem::path& file, const std::string& role,
                          const std::optional<std::string>& word) {
    const Result<SharedModel> lender = lender_at(task, file);
    if (!lender)
        return fail(lender.error());
    const Result<int> bone = word ? find_bone((*lender)->bones, *word) : none;
    if (!bone)
        return fail("{}: {}", shown(file), bone.error().message);
    JointChoices choices;
    for (const BorrowedFile& other : task.instance().library->sources.borrowed) {
        if (!other.joints.empty() && have_the_same_bones(*other.model, **lender))
            choices = other.joints;
    }
    choose_joint(choices, role, *bone == none ? "" : joint_choice_for((*lender)->bones, *bone));
    share_choices(task, **lender, choices);
    return {};
}

Result<> reset_joints(Task& task, const OptionalFile& file) {
    if (file)
        return lender_at(task, *file).transform([&](const SharedModel& lender) { share_choices(task, *lender, {}); });
    change_copies(task, [](InstanceEntry& entry) { entry.files.body.joints.clear(); });
    return {};
}

void set_arm_spacing(Task& task, double degrees) {
    change_copies(task,
                  [&](InstanceEntry& entry) { entry.files.body.arm_spacing_degrees = static_cast<float>(degrees); });
}

void set_foot_ik(Task& task, int is_off) {
    change_copies(task, [&](InstanceEntry& entry) { entry.files.body.plants_feet = is_off == 0; });
}

Result<> add_mirrored_clip(Task& task, const std::string& word) {
    const Result<int> clip = task.clip(word);
    if (!clip)
        return fail(clip.error());
    if (*clip == none || task.instance().library->clips[*clip].origin == ClipOrigin::Mirrored)
        return fail(task.about_the_model({std::format("'{}' is no clip that can be mirrored", printable(word))}));
    const std::string key = task.names().saved(task.names().clip(*clip)).text;
    change_copies(task, [&](InstanceEntry& entry) {
        if (std::ranges::count(entry.files.mirrored, key) == 0)
            entry.files.mirrored.push_back(key);
    });
    const SharedPrototype after = task.state().assets.prototype(task.entry().files);
    const std::vector<ListedClip>& clips = after->instance->library->clips;
    const auto made = std::ranges::find_if(clips, [&](const ListedClip& listed) {
        return listed.origin == ClipOrigin::Mirrored && listed.name_in_file == key;
    });
    if (made == clips.end())
        return fail(task.about_the_model({std::format("another clip is named '{}' too", printable(word))}));
    play_from_start(task, after->names->clip(static_cast<int>(made - clips.begin())));
    return {};
}

Result<> remove_mirrored_clip(Task& task, const std::string& word) {
    std::string key = word; // that of a clip which is gone
    const std::vector<ListedClip>& clips = task.instance().library->clips;
    if (const Result<int> clip = task.clip(word); clip && *clip != none)
        key = clips[*clip].origin == ClipOrigin::Mirrored ? clips[*clip].name_in_file
                                                          : task.names().saved(task.names().clip(*clip)).text;
    if (std::ranges::count(task.entry().files.mirrored, key) == 0)
        return fail(task.about_the_model({std::format("it has no mirror image of '{}'", printable(word))}));
    drop_mirrored_clip(task, key);
    return {};
}

} // namespace

void drop_mirrored_clip(Task& task, const std::string& key) {
    const std::vector<ListedClip>& clips = task.instance().library->clips;
    const auto plays_it = [&](const auto& item) {
        const int clip = task.names().find(item.clip);
        return clip != none && clips[clip].origin == ClipOrigin::Mirrored && clips[clip].name_in_file == key;
    };
    const auto original = std::ranges::find(clips, key, [](const ListedClip& listed) { return listed.clip->name; });
    change_copies(task, [&](InstanceEntry& entry) {
        std::erase(entry.files.mirrored, key);
        std::erase_if(entry.sequence, plays_it);
        std::erase_if(entry.layers, plays_it);
        std::erase_if(entry.revisions, plays_it);
        if (plays_it(entry))
            entry.clip = task.names().clip(original == clips.end() ? none : static_cast<int>(original - clips.begin()));
    });
}

std::vector<Operation> retarget_operations() {
    return {
        operation("retarget", "How borrowed clips are fitted; auto goes by names if the skeletons are the same",
                  set_retarget_mode, choice({"auto", "names", "humanoid", "off"}), maybe(file()))
            .without_scene(),
        operation("joint", "Say which bone is a joint of the humanoid, such as leftHand; without one, it has none",
                  set_own_joint, role_word(), maybe(word("BONE"))),
        operation("source-joint", "The same for a borrowed file, and all others with its bones", set_source_joint,
                  file(), role_word(), maybe(word("ITS_BONE"))),
        operation("reset-joints", "Go back to the joints that were found, in the model or in that borrowed file",
                  reset_joints, maybe(file())),
        operation("arm-spacing", "Hold the arms this much farther from the body in retargeted clips", set_arm_spacing,
                  number("DEGREES", -90, 90))
            .overriding(Overrides::Any),
        operation("foot-ik", "Whether retargeted clips keep planted feet in place by IK", set_foot_ik,
                  choice({"on", "off"})),
        operation("mirror", "Add a copy of the clip with left and right swapped, and play it", add_mirrored_clip,
                  word("CLIP")),
        operation("remove-mirror", "Drop that copy, and whatever plays it", remove_mirrored_clip, word("CLIP")),
    };
}

} // namespace rigscope::operations
