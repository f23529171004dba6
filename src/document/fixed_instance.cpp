#include "clips/relist.h"
#include "document/fixer.h"
#include "errors/assert.h"
#include "model/validate.h"
#include "pose/sample.h"
#include "scene/lookup.h"

#include <algorithm>

// Clips are cut and borrowed for the model as its file has it, since a takes.def and other files know it by those names
// and in those axes. Then they go through the fixes together with the model's own.
namespace rigscope {
namespace {

/// What a takes.def's Bind line has put in place of the rest pose, as a clip.
Clip start_pose_as_clip(const Model& model, const LocalPose& start) {
    Clip clip;
    const auto hold = [&](int target, Channel channel, const glm::vec4& value, const glm::vec4& at_rest) {
        if (value != at_rest)
            clip.tracks.push_back({target, channel, {0}, {value}});
    };
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        for (const Channel channel :
             {Channel::Translation, Channel::Rotation, Channel::Scale, Channel::Origin, Channel::Shear})
            hold(bone, channel, channel_value(start.bones[bone], channel),
                 channel_value(model.bones[bone].rest, channel));
        hold(bone, Channel::Visibility, glm::vec4(start.visible[bone]), glm::vec4(model.bones[bone].visible ? 1 : 0));
    }
    for (int morph = 0; morph < std::ssize(model.morphs); ++morph)
        hold(morph, Channel::MorphWeight, glm::vec4(start.morph_weights[morph]),
             glm::vec4(model.morphs[morph].default_weight));
    std::ranges::stable_sort(clip.tracks, {}, &Track::target);
    return clip;
}

/// For each of the file's bones, its index among the fixed ones, or `none`.
std::vector<int> places_of_file_bones(const AppliedFixes& applied) {
    std::vector<int> places;
    for (size_t bone = 0; bone < applied.skeleton.size(); ++bone) {
        if (!applied.is_socket[bone])
            places.push_back(applied.bones.now[bone]);
    }
    return places;
}

/// As the fixed model has its bones and takes.
void respell(Cut& cut, const AppliedFixes& applied, std::span<const int> places, const Skeleton& bones,
             const std::vector<Clip>& clips) {
    for (const std::string& field : std::exchange(cut.bones, {})) {
        for (const int bone : bones_of_field(applied.model->bones, field)) {
            if (places[bone] != none)
                cut.bones.push_back(field_of_bone(bones, places[bone]));
        }
    }
    const Result<int> take = find_clip(*applied.library, cut.take);
    if (!cut.take.empty() && take && applied.clips.now[*take] != none)
        cut.take = clips[applied.clips.now[*take]].name;
}

/// `clips` are the fixed ones, and then the start pose.
SharedLibrary fixed_library(const SharedModel& model, const AppliedFixes& applied, std::vector<Clip> clips) {
    const std::vector<int> places = places_of_file_bones(applied);
    const auto renumber = [&](int& bone) { bone = bone == none ? none : places[bone]; };
    ClipLibrary library = *applied.library;
    for (std::vector<int>& matches : library.matches)
        std::ranges::for_each(matches, renumber);
    for (Warning& warning : library.warnings)
        renumber(warning.bone);
    for (size_t i = 0; i < applied.list.size(); ++i) {
        if (!applied.problems[i].empty())
            library.warnings.push_back({fix_left_out, std::format("a fix is left out for now. {}: {}",
                                                                  described(applied.list[i]), applied.problems[i])});
    }
    set_to_rest(*model, library.start_pose);
    sample_clip(clips.back(), 0, library.start_pose);

    const auto shared_clips = std::make_shared<const std::vector<Clip>>(std::move(clips));
    library.clips.clear();
    for (size_t before = 0; before < applied.clips.now.size(); ++before) {
        const int now = applied.clips.now[before];
        if (now == none)
            continue;
        ListedClip& listed = library.clips.emplace_back(applied.library->clips[before]);
        listed.clip = {shared_clips, &(*shared_clips)[now]};
        const std::vector<uint8_t> own_before =
            std::exchange(listed.own_bones, std::vector<uint8_t>(model->bones.size(), 0));
        for (size_t bone = 0; bone < places.size(); ++bone) {
            if (places[bone] != none)
                listed.own_bones[places[bone]] = own_before[bone];
        }
        respell(listed.cut, applied, places, model->bones, *shared_clips);
    }
    return relisted(model, std::move(library));
}

} // namespace

Instance with_fixes(const Instance& unfixed, const std::vector<Fix>& fixes, std::span<const Skeleton> earlier) {
    if (fixes.empty())
        return unfixed;
    Model model = *unfixed.model;
    const ClipLibrary& library = *unfixed.library;
    for (size_t clip = model.clips.size(); clip < library.clips.size(); ++clip)
        model.clips.push_back(*library.clips[clip].clip);
    model.clips.push_back(start_pose_as_clip(model, library.start_pose));

    AppliedFixes applied{.list = fixes,
                         .model = unfixed.model,
                         .library = unfixed.library,
                         .skeleton = model.bones,
                         .bones = Descent(names_in(model.bones)),
                         .is_socket = std::vector<bool>(model.bones.size(), false),
                         .bone_spaces = std::vector<glm::mat4>(model.bones.size(), glm::mat4(1)),
                         .meshes = Descent(names_in(model.meshes)),
                         .materials = Descent(names_in(model.materials)),
                         .morphs = Descent(morph_names(model)),
                         .clips = Descent(clip_names(library))};
    Fixer fixer(model, applied, earlier);
    for (const Fix& fix : fixes) {
        const Result<> done = fixer.apply(fix);
        applied.problems.push_back(done ? "" : done.error().message);
    }
    RIGSCOPE_ASSERT_SUCCESS(validate(model));

    std::vector<Clip> clips = model.clips;
    const auto own = std::span(applied.clips.now).first(unfixed.model->clips.size());
    model.clips.resize(own.size() - std::ranges::count(own, none));
    const auto shared = std::make_shared<const Model>(std::move(model));
    Instance fixed = make_instance(unfixed.file, shared, fixed_library(shared, applied, std::move(clips)));
    fixed.fixes = std::make_shared<const AppliedFixes>(std::move(applied));
    return fixed;
}

} // namespace rigscope
