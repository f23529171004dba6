#include "base/text.h"
#include "document/applied_fixes.h"
#include "pose/sample.h"
#include "revise/bake_keys.h"
#include "revise/keys.h"
#include "scene/pose_request.h"
#include "session/operations/revising.h"

#include <algorithm>

// Making clips, setting keys, and rearranging them.
namespace rigscope::operations {
namespace {

using Subjects = std::vector<std::string>; ///< bones and morphs, as typed

Result<> make_clip(Task& task, const std::string& word, const std::optional<double>& frames) {
    const std::string name(trim(word));
    if (name.empty())
        return fail("new-clip: it needs a name");
    const auto name_of_clip = [](const ListedClip& listed) { return listed.clip->name; };
    if (std::ranges::count(task.instance().library->clips, name, name_of_clip) > 0 ||
        std::ranges::count(unfixed_library(task.instance()).clips, name, name_of_clip) > 0)
        return fail(task.about_the_model({std::format("there is a clip named '{}' already", printable(name))}));
    RevisionEntry lengthened{{name}};
    lengthened.retiming.trim = FrameRange{0, frames.value_or(0)};
    change_clip_sharers(task, [&](InstanceEntry& entry) {
        entry.files.made.push_back(name);
        std::erase_if(entry.revisions, [&](const RevisionEntry& lost) { return lost.clip == lengthened.clip; });
        if (frames)
            entry.revisions.push_back(lengthened);
    });
    play_from_start(task, {name});
    task.view().clock = {};
    return {};
}

Parameter<AtFrame<TurnRequest>> turn_at_frame() {
    constexpr const char* form = "FRAME:BONE=AXIS:DEGREES[:SPACE]";
    return parsed(form, [](std::string_view text) {
        return split_at_frame(text, form).and_then([](const AtFrame<std::string_view>& split) {
            return parse_turn(split.what).transform([&](const TurnRequest& turn) {
                return AtFrame<TurnRequest>{split.frame, turn};
            });
        });
    });
}

/// Lets `change` alter the offset of a bone's key, which is made if need be.
Result<> change_bone_key(Task& task, double frame, const std::string& name,
                         const std::function<Result<>(BoneEdit&)>& change) {
    return task.bone(name).and_then([&](int bone) {
        return revise_clip(task, [&](KeyedClip& keyed) {
            const double source_frame = keyed.frames().source(frame);
            Result<> changed = change(key_at(keyed.revision.bone_keys[bone], source_frame).offset);
            warn_if_outside(task, keyed, frame);
            return changed;
        });
    });
}

Result<> key_turn(Task& task, const AtFrame<TurnRequest>& key) {
    return change_bone_key(task, key.frame, key.what.bone, [&](BoneEdit& offset) -> Result<> {
        add_turn(offset, key.what.space, key.what.axis, key.what.angle_degrees);
        return {};
    });
}

Result<> key_bone(Task& task, double frame, const std::string& name, const std::vector<Assignment>& assignments) {
    return change_bone_key(task, frame, name, [&](BoneEdit& offset) {
        offset = {};
        return assign(offset, assignments, {task.instance().id, task.names()});
    });
}

Result<int> morph_named(const Task& task, const std::string& name) {
    return task.names().typed_morph(name).transform_error(
        [&](const Error& error) { return task.about_the_model(error); });
}

Result<> key_morph(Task& task, double frame, const std::string& name, double offset) {
    const Result<int> morph = morph_named(task, name);
    if (!morph)
        return fail(morph.error());
    return revise_clip(task, [&](KeyedClip& keyed) -> Result<> {
        const double source_frame = keyed.frames().source(frame);
        key_at(keyed.revision.morph_keys[*morph], source_frame).offset = static_cast<float>(offset);
        warn_if_outside(task, keyed, frame);
        return {};
    });
}

/// Adds the instance's edits and morph weights to the keys at this frame, so that the clip alone gives their pose.
void absorb_edits(const Instance& instance, const glm::mat4& model_to_world, double frame, KeyedClip& keyed) {
    Pose unedited{instance.library->start_pose, {model_to_world}};
    sample_clip(keyed.clip(), keyed.clip().time_of(frame), unedited.local);
    const double source_frame = keyed.frames().source(frame);
    for (const auto& [bone, edit] : without_world_parts(instance.model->bones, instance.setup.edits, unedited)) {
        std::vector<BoneKey>& keys = keyed.revision.bone_keys[bone];
        const BoneEdit offset =
            combined_offset(offset_at(keys, source_frame), edit, unedited.local.bones[bone].rotation);
        key_at(keys, source_frame).offset = offset;
    }
    for (const auto& [morph, weight] : instance.setup.morph_weights) {
        std::vector<MorphKey>& keys = keyed.revision.morph_keys[morph];
        const float offset = offset_at(keys, source_frame) + weight - unedited.local.morph_weights[morph];
        key_at(keys, source_frame).offset = offset;
    }
}

/// Pauses on the frame that got the key.
void stop_on_frame(Task& task, const KeyedClip& keyed, double frame) {
    task.view().clock = {keyed.time_of(frame)};
}

Result<> key_the_pose(Task& task) {
    const Result<double> frame = keyed_frame(task.scene());
    if (!frame)
        return fail(task.about_the_model(frame.error()));
    const InstanceSetup& setup = task.instance().setup;
    const size_t edited = setup.edits.size() + setup.morph_weights.size();
    const int selected = task.scene().selected_bone;
    if (edited == 0 && selected == none)
        return fail("there is nothing to key: pose a bone or a morph first, or select a bone");
    // Edits of what the model lacks for now stay edits.
    std::erase_if(task.entry().edits, [&](const auto& edit) { return task.names().find(edit.first) != none; });
    std::erase_if(task.entry().morph_weights, [&](const auto& set) { return task.names().find(set.first) != none; });
    return revise_clip(task, [&](KeyedClip& keyed) -> Result<> {
        Instance posed = task.instance();
        if (edited == 0)
            posed.setup.edits[selected] = {};
        stop_on_frame(task, keyed, *frame);
        absorb_edits(posed, task.pose().world.model_to_world, *frame, keyed);
        task.outcome().status =
            std::format("Set {} at frame {:g}", counted(std::max<size_t>(edited, 1), "key"), *frame);
        return {};
    });
}

Result<KeyChoice> choice_of(const Task& task, const FrameRange& source_frames, const Subjects& subjects) {
    KeyChoice chosen{source_frames};
    for (const std::string& name : subjects) {
        constexpr std::string_view prefix = "morph:";
        const bool is_morph = name.starts_with(prefix);
        const Result<int> found = is_morph ? morph_named(task, name.substr(prefix.size())) : task.bone(name);
        if (!found)
            return fail(found.error());
        (is_morph ? chosen.morphs : chosen.bones).insert(*found);
    }
    return chosen;
}

Result<> key_zero(Task& task, const Subjects& subjects) {
    const Result<double> frame = keyed_frame(task.scene());
    Result<KeyChoice> chosen = choice_of(task, {}, subjects);
    if (!frame || !chosen)
        return fail(frame ? chosen.error() : task.about_the_model(frame.error()));
    if (subjects.empty() && task.scene().selected_bone != none)
        chosen->bones.insert(task.scene().selected_bone);
    return revise_clip(task, [&](KeyedClip& keyed) -> Result<> {
        const double source_frame = keyed.frames().source(*frame);
        const bool takes_all = chosen->bones.empty() && chosen->morphs.empty();
        stop_on_frame(task, keyed, *frame);
        size_t count = 0;
        const auto set_to_zero = [&](auto& keys_by_target, const std::set<int>& targets) {
            for (const int target : targets)
                keys_by_target.try_emplace(target);
            for (auto& [target, keys] : keys_by_target) {
                if (takes_all || targets.contains(target)) {
                    key_at(keys, source_frame).offset = {};
                    ++count;
                }
            }
        };
        set_to_zero(keyed.revision.bone_keys, chosen->bones);
        set_to_zero(keyed.revision.morph_keys, chosen->morphs);
        if (count == 0)
            return fail("there is nothing to key: select a bone first");
        task.outcome().status = std::format("Set {} at frame {:g}", counted(count, "zero key"), *frame);
        return {};
    });
}

void set_auto_key(Task& task, bool on) {
    task.state().choices.keys_edits = on;
    task.record_as({}); // the script gets each `set-key` that comes of it
}

/// Lets `change` alter the keys within these frames, of which there must be some.
Result<> change_keys(Task& task, double first, double last, const Subjects& subjects,
                     const std::function<void(KeyedClip&, const KeyChoice&)>& change) {
    return revise_clip(task, [&](KeyedClip& keyed) -> Result<> {
        const Result<KeyChoice> chosen = range_of_frames(first, last).and_then([&](const FrameRange& frames) {
            return choice_of(task, keyed.frames().source(frames), subjects);
        });
        if (!chosen)
            return fail(chosen.error());
        if (chosen_frames(keyed.revision, *chosen).empty())
            return fail("'{}' has no such key of yours in frames {:g} to {:g}", printable(keyed.clip().name), first,
                        last);
        change(keyed, *chosen);
        return {};
    });
}

/// `place` is move_keys or copy_keys. The keys within `from` come to lie within `to`.
Result<> place_keys_at(Task& task, decltype(move_keys) place, const FrameRange& from, const FrameRange& to,
                       const Subjects& subjects) {
    const double stretch = from.last > from.first ? (to.last - to.first) / (from.last - from.first) : 1;
    return change_keys(task, from.first, from.last, subjects, [&](KeyedClip& keyed, const KeyChoice& chosen) {
        const FrameMap frames = keyed.frames();
        const auto new_frame = [&](double frame) { return to.first + (frames.shown(frame) - from.first) * stretch; };
        const std::map<double, Ease> moved = chosen_frames(keyed.revision, chosen);
        place(keyed.revision, chosen, [&](double frame) { return frames.source(new_frame(frame)); });
        warn_if_outside(task, keyed, new_frame(moved.begin()->first));
        warn_if_outside(task, keyed, new_frame(moved.rbegin()->first));
    });
}

Result<> move_keys_by(Task& task, double first, double last, double by, const Subjects& subjects) {
    return place_keys_at(task, move_keys, {first, last}, {first + by, last + by}, subjects);
}

Result<> copy_keys_by(Task& task, double first, double last, double by, const Subjects& subjects) {
    return place_keys_at(task, copy_keys, {first, last}, {first + by, last + by}, subjects);
}

Result<> spread_keys(Task& task, double first, double last, double new_last, const Subjects& subjects) {
    if (last <= first || new_last <= first)
        return fail("retime-keys: LAST and NEW_LAST must both come after FIRST");
    return place_keys_at(task, move_keys, {first, last}, {first, new_last}, subjects);
}

Result<> delete_keys_within(Task& task, double first, double last, const Subjects& subjects) {
    return change_keys(task, first, last, subjects,
                       [](KeyedClip& keyed, const KeyChoice& chosen) { delete_keys(keyed.revision, chosen); });
}

Result<> ease_keys_within(Task& task, double first, double last, int ease, const Subjects& subjects) {
    return change_keys(task, first, last, subjects, [&](KeyedClip& keyed, const KeyChoice& chosen) {
        ease_keys(keyed.revision, chosen, static_cast<Ease>(ease));
    });
}

} // namespace

std::vector<Operation> key_operations() {
    const Parameter<double> frame = frame_parameter("FRAME");
    const Parameter<double> first = frame_parameter("FIRST");
    const Parameter<double> last = frame_parameter("LAST");
    const Parameter<Subjects> subjects = any_number_of(word("BONE|morph:MORPH"));
    return {
        operation("new-clip", "Make an empty clip at 30 frames a second, and choose it; it grows to its last key",
                  make_clip, word("NAME"), maybe(number("FRAMES", 1, farthest_frame))),
        operation("key", "Key a turn as an offset on the clip", key_turn, turn_at_frame()),
        operation("key-bone", "Key any offset, as in parent.move=0,0,-5 scale=2,2,2; without one, a zero key", key_bone,
                  frame, word("BONE"), any_number_of(address_and_value())),
        operation("key-morph", "Key an offset on a morph's weight", key_morph, frame, word("MORPH"),
                  number("OFFSET", -1e9, 1e9)),
        operation("set-key", "Turn the edits and morph weights into keys at the present frame", key_the_pose),
        operation("zero-key", "Key no offset at the present frame: for these, the selected bone, or all that has keys",
                  key_zero, subjects),
        operation("auto-key", "Set a key after each change to the edits", set_auto_key, on_or_off()),
        operation("move-keys", "Move the keys within these frames", move_keys_by, first, last, frame_parameter("BY"),
                  subjects),
        operation("copy-keys", "Copy them", copy_keys_by, first, last, frame_parameter("BY"), subjects),
        operation("retime-keys", "Spread or squeeze them, to end at another frame", spread_keys, first, last,
                  frame_parameter("NEW_LAST"), subjects),
        operation("delete-keys", "Delete them", delete_keys_within, first, last, subjects),
        operation("ease-keys", "Choose how each of them goes on to the next", ease_keys_within, first, last,
                  choice({"eased", "linear", "stepped"}), subjects),
    };
}

} // namespace rigscope::operations
