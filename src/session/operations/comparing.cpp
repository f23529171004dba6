#include "session/operations/comparing.h"

#include "base/files.h"
#include "base/text.h"
#include "inspect/largest_difference.h"
#include "scene/comparison.h"
#include "scene/lookup.h"
#include "session/model_files.h"
#include "session/operations/groups.h"

#include <algorithm>

namespace rigscope::operations {
namespace {

/// In the scene: the active instance or, if that is the compared one, its original.
int original_index(const Scene& scene) {
    return scene.active - (how_compared(scene, scene.active) == Compared::No ? 0 : 1);
}

Result<int> running_comparison(const Task& task) {
    const int compared = compared_instance(task.scene());
    if (compared == none)
        return fail("nothing is being compared; begin with `compare` or `compare-file`");
    return compared;
}

void place_for_comparing(InstanceEntry& entry, const Model& model, const InstanceEntry& original,
                         const Model& original_model, UpAxis world_up) {
    const BoneTransform placement{original.position, from_euler_degrees(original.rotation_degrees), original.scale};
    set_transform(entry, compared_placement(original_model, placement, model, entry.compared, world_up));
    entry.attachment = original.attachment;
    entry.leans = original.leans;
}

void end_comparison(Task& task) {
    std::vector<Shared<InstanceEntry>>& entries = task.document().instances;
    for (int index = static_cast<int>(task.scene().instances.size()) - 1; index > 0; --index) {
        if (how_compared(task.scene(), index) == Compared::No)
            continue;
        const InstanceId id = task.scene().instances[index].id;
        entries.erase(entries.begin() + task.document().index_of(id));
        for (Shared<InstanceEntry>& entry : entries) {
            if (entry->attachment.instance == id)
                entry.edit().attachment = {};
        }
        if (task.view().active == id) {
            task.view().active = task.scene().instances[index - 1].id;
            task.view().selected_bone = {};
        }
    }
}

/// It takes the place of any earlier comparison, and is shown as that was.
void begin_comparison(Task& task, InstanceEntry entry, const Model& model) {
    const Scene& scene = task.scene();
    const int earlier = compared_instance(scene);
    end_comparison(task);
    const Instance& original = scene.instances[original_index(scene)];
    Document& document = task.document();
    const int place = document.index_of(original.id);
    entry.id = {task.state().fresh_id()};
    entry.compared = earlier == none ? Compared::Overlaid : how_compared(scene, earlier);
    place_for_comparing(entry, model, *document.instances[place], *original.model, scene.camera.up);
    document.instances.emplace(document.instances.begin() + place + 1, std::move(entry));
}

Result<> check_original(const Task& task) {
    if (how_compared(task.scene(), original_index(task.scene())) != Compared::No)
        return fail(
            task.about_the_model({"it is compared with another that is compared; begin with `end-comparison`"}));
    return {};
}

Result<> compare_with_clip(Task& task, const std::string& word) {
    const int index = original_index(task.scene());
    const Instance& original = task.scene().instances[index];
    const Names& names = task.state().resolver.names(index);
    const Result<int> clip = names.typed_clip(word);
    if (!clip)
        return fail(task.about_the_model(clip.error()));
    return check_original(task).transform([&] {
        InstanceEntry entry = *task.document().instances[task.document().index_of(original.id)];
        entry.name = std::format("{} (compared)", entry.name);
        entry.clip = names.clip(*clip);
        entry.shows_bind_pose = false;
        entry.sequence.clear();
        entry.layers.clear();
        begin_comparison(task, std::move(entry), *original.model);
    });
}

/// The other's clip of the same name, or `none`.
int namesake_of(int clip, const Instance& instance, const Instance& other) {
    return clip == none ? none
                        : index_with_key(clip_names(*other.library), key_of_index(clip_names(*instance.library), clip));
}

Result<int> clip_to_compare(Task& task, const Instance& original, const Prototype& other,
                            const std::optional<std::string>& word) {
    const std::filesystem::path& path = other.instance->file.path;
    if (word)
        return other.names->typed_clip(*word).transform_error(
            [&](const Error& error) { return Error{std::format("{}: {}", shown(path.filename()), error.message)}; });
    const int namesake = namesake_of(original.setup.program.clip, original, *other.instance);
    if (namesake != none || original.clip() == nullptr)
        return namesake;
    const std::vector<ListedClip>& clips = other.instance->library->clips;
    if (clips.size() != 1)
        task.warn(path, std::format("it has no clip '{}', so it shows its {}", printable(original.clip()->name),
                                    clips.empty() ? "rest pose" : "first clip"));
    return clips.empty() ? none : 0;
}

Result<> show_comparison_as(Task& task, int beside) {
    return running_comparison(task).transform([&](int compared) {
        task.entry_of(task.scene().instances[compared].id).compared =
            beside == 1 ? Compared::Beside : Compared::Overlaid;
    });
}

Result<> go_to_largest_difference(Task& task) {
    return running_comparison(task).transform([&](int compared) {
        const LargestDifference largest = largest_difference(task.scene(), compared);
        task.outcome().status = task.outcome().answer = describe_difference(largest, task.scene(), compared);
        if (largest.bone == none)
            return;
        task.view().clock = {.time_seconds = largest.time_seconds};
        task.view().active = task.scene().instances[compared - 1].id;
        task.view().selected_bone = task.state().resolver.names(compared - 1).bone(largest.bone);
    });
}

/// Another export changes to its clip of the name that the original now plays, if it has one.
void follow_clip(Task& task, int index, const InstanceEntry& original, InstanceEntry& entry) {
    const SharedPrototype now = task.state().assets.prototype(original.files); // the clip may have just been borrowed
    if (!now->instance)
        return;
    const int namesake = namesake_of(now->names->find(original.clip), *now->instance, task.scene().instances[index]);
    if (namesake != none || original.clip.text.empty())
        entry.clip = task.state().resolver.names(index).clip(namesake);
}

/// Gives the compared instance's entry what has changed in its original's, but for the clip.
void follow_settings(const Scene& scene, int index, const InstanceEntry& was, const InstanceEntry& is,
                     InstanceEntry& entry) {
    const auto standing = [](const InstanceEntry& any) {
        return std::tie(any.position, any.rotation_degrees, any.scale, any.attachment, any.leans);
    };
    const Instance& compared = scene.instances[index];
    if (standing(was) != standing(is) || entry.compared != compared.setup.compared)
        place_for_comparing(entry, *compared.model, is, *scene.instances[index - 1].model, scene.camera.up);
    const auto follow = [&](auto member) {
        if (was.*member != is.*member)
            entry.*member = is.*member;
    };
    follow(&InstanceEntry::timing);
    follow(&InstanceEntry::in_place);
    follow(&InstanceEntry::carries_heading);
}

} // namespace

Result<> compare_with_file(Task& task, const OptionalFile& given, const std::optional<std::string>& clip) {
    const Result<std::filesystem::path> path = task.file_or_ask(
        given, beside_the_model(task, {.title = "Compare with another export", .extensions = model_extensions()}));
    if (!path)
        return fail(path.error());
    const InstanceFiles files{{full_path(*path)}};
    if (Result<> loaded = check_original(task).and_then([&] { return task.load({&files.model, 1}); }); !loaded)
        return loaded;
    const SharedPrototype other = task.state().assets.prototype(files);
    if (!other->instance)
        return fail(other->problems[0]);
    const Instance& original = task.scene().instances[original_index(task.scene())];
    if (!can_be_compared(*original.model, *other->instance->model))
        return fail("{}: it has none of the bones of {}; borrow its clips with `animation`, and compare those",
                    shown(*path), printable(original.setup.name));
    return clip_to_compare(task, original, *other, clip).transform([&](int chosen) {
        const Program& program = original.setup.program;
        InstanceEntry entry;
        entry.files = files;
        entry.name = std::format("{} (compared)", shown(path->filename()));
        entry.clip = other->names->clip(chosen);
        entry.timing = program.timing;
        entry.in_place = program.in_place;
        entry.carries_heading = program.carries_heading;
        begin_comparison(task, std::move(entry), *other->instance->model);
    });
}

void keep_comparison_in_step(Task& task) {
    const Scene& scene = task.scene();
    const int index = compared_instance(scene);
    const Document& before = task.state().work.document;
    Document& document = task.document();
    // An undo brings back both as they were.
    if (index == none || document == before || document == task.state().history.current())
        return;
    const Instance& compared = scene.instances[index];
    const Instance& original = scene.instances[index - 1];
    const int place = document.index_of(compared.id);
    if (place == none || document.instances[place]->compared == Compared::No)
        return;

    InstanceEntry entry = *document.instances[place];
    if (document.index_of(original.id) == none) {
        entry.compared = Compared::No;
    } else {
        const InstanceEntry& was = *before.instances[before.index_of(original.id)];
        const InstanceEntry& is = *document.instances[document.index_of(original.id)];
        follow_settings(scene, index, was, is, entry);
        // If going back would not restore the entry, no later line of the script can stand for this one.
        InstanceEntry back = entry;
        follow_settings(scene, index, is, was, back);
        if (was.clip != is.clip && compared.file != original.file)
            follow_clip(task, index, is, entry);
        if (back != *document.instances[place] || entry.clip != back.clip)
            task.keep_in_script();
    }
    if (entry != *document.instances[place])
        document.instances[place] = std::move(entry);
}

std::vector<Operation> comparing_operations() {
    return {
        operation("compare", "Play another of the model's clips over this one, on the same clock", compare_with_clip,
                  word("CLIP")),
        operation("compare-file", "The same with another export: its clip of the same name, or that one",
                  compare_with_file, maybe(file()), maybe(word("ITS_CLIP"))),
        operation("compare-as", "Show the two in one spot, or side by side", show_comparison_as,
                  choice({"overlaid", "beside"})),
        operation("largest-difference", "Say which bone differs most, when and by how much, and go there",
                  go_to_largest_difference),
        operation("end-comparison", "Take away what was added to compare with", end_comparison),
    };
}

} // namespace rigscope::operations
