#include "export/flatten.h"

#include "base/text.h"
#include "export/flatten/meshes.h"
#include "export/flatten/sampler.h"
#include "model/validate.h"
#include "pose/deform.h"
#include "pose/world.h"
#include "scene/comparison.h"
#include "scene/timeline.h"

#include <algorithm>

namespace rigscope {
namespace {

/// A clip of an instance or, with `none` for both, the timeline.
struct OfferedClip {
    std::string name;
    std::string label;
    int instance = none;
    int clip = none;
};

bool needs_timeline(const Scene& scene) {
    if (scene.instances.empty())
        return false;
    const InstanceSetup& setup = scene.instances[0].setup;
    return timeline_of(scene).duration_seconds > 0 && (scene.instances.size() > 1 || !setup.program.layers.empty() ||
                                                       !setup.program.sequence.empty() || setup.drivers != Drivers{});
}

/// Of several copies, the first plays the clips.
std::vector<OfferedClip> offered_clips(const Scene& scene) {
    std::vector<OfferedClip> offered;
    std::set<SharedLibrary> seen;
    for (int index = 0; index < std::ssize(scene.instances); ++index) {
        const Instance& instance = scene.instances[index];
        if (!seen.insert(instance.library).second)
            continue;
        const std::string prefix = index == 0 ? "" : instance.setup.name + ": ";
        for (int clip = 0; const ListedClip& listed : instance.library->clips)
            offered.push_back({prefix + listed.clip->name, prefix + listed.label, index, clip++});
    }
    if (needs_timeline(scene))
        offered.push_back({timeline_clip_name, timeline_clip_name});
    return offered;
}

Result<std::vector<OfferedClip>> chosen_clips(const Scene& scene, const std::vector<std::string>& wanted) {
    const std::vector<OfferedClip> offered = offered_clips(scene);
    const std::vector<std::string> names = flattened_clip_names(scene);
    std::set<std::string> chosen_names;
    for (const std::string& word : wanted) {
        auto found = std::ranges::find(offered, word, &OfferedClip::name);
        if (found == offered.end())
            found = std::ranges::find_if(offered, [&](const OfferedClip& clip) {
                return equal_ignoring_case(clip.name, word) || equal_ignoring_case(clip.label, word);
            });
        if (found == offered.end())
            return fail("there is no clip '{}'{}", word,
                        names.empty() ? "" : std::format("; the nearest: '{}'", nearest_names(word, names, 1)[0]));
        chosen_names.insert(found->name);
    }
    std::vector<OfferedClip> chosen;
    std::ranges::copy_if(offered, std::back_inserter(chosen),
                         [&](const OfferedClip& clip) { return wanted.empty() || chosen_names.contains(clip.name); });
    return chosen;
}

class Flattener {
public:
    Flattener(Scene scene, const FlattenOptions& options) : playing_(std::move(scene)), options_(options) {
        for (Instance& instance : playing_.instances)
            instance.setup.program.in_place = options.in_place.value_or(instance.setup.program.in_place);
        standing_ = playing_;
        for (size_t i = 0; options.rest_pose && i < standing_.instances.size(); ++i) {
            InstanceSetup& setup = standing_.instances[i].setup;
            setup = {.placement = setup.placement,
                     .attachment = setup.attachment,
                     .leans = setup.leans,
                     .hidden = setup.hidden,
                     .isolated = setup.isolated,
                     .detail_level = setup.detail_level};
        }
        poses_ = evaluate(standing_);
        Source& source = result_.model.source;
        source.up = options.up.value_or(playing_.camera.up);
        source.meters_per_unit = options.meters_per_unit.value_or(meters_per_unit(playing_));
        frame_ = {upright_axes(source.up) * glm::transpose(upright_axes(playing_.camera.up)),
                  static_cast<float>(meters_per_unit(playing_) / source.meters_per_unit), options.still};
    }

    Flattened run(std::span<const OfferedClip> clips) && {
        add_bones();
        add_facts();
        if (!options_.still)
            warn_of_pivots();
        for (const OfferedClip& clip : clips)
            result_.model.clips.push_back(clip.instance == none ? baked_timeline() : baked_clip(clip));
        add_meshes();
        result_.model.rest_bounds = bounds_of(outline_points(result_.model, rest_pose(result_.model)));
        if (playing_.ground == GroundKind::Terrain && !options_.without_meshes)
            result_.warnings.emplace_back("the terrain was left out");
        return std::move(result_);
    }

private:
    /// Depth first, with the instances that hang on a bone after its own children.
    void add_instance_under(int index, int carrying_bone) {
        Model& model = result_.model;
        const Model& source = *standing_.instances[index].model;
        const LocalPose nodes =
            flat::Sampler(standing_, index, frame_, evaluator_, result_.warnings).at(standing_.clock.time_seconds);
        flat::Targets& targets = targets_[index];
        targets.first_morph = static_cast<int>(model.morphs.size());
        for (size_t morph = 0; morph < source.morphs.size(); ++morph)
            model.morphs.push_back({source.morphs[morph].name, none, nodes.morph_weights[morph]});

        for (int bone = 0; bone < std::ssize(source.bones); ++bone) {
            const Bone& own = source.bones[bone];
            targets.bones.push_back(static_cast<int>(model.bones.size()));
            model.bones.push_back({.name = own.name,
                                   .parent = own.parent == none ? carrying_bone : targets.bones[own.parent],
                                   .kind = own.kind,
                                   .visible = nodes.visible[bone] != 0,
                                   .rest = nodes.bones[bone],
                                   .properties = own.properties});
            for (int ended = bone; ended != none && source.bones[ended].subtree_end == bone + 1;
                 ended = source.bones[ended].parent) {
                for (const int rider : riders_[index][ended])
                    add_instance_under(rider, targets.bones[ended]);
                model.bones[targets.bones[ended]].subtree_end = static_cast<int>(model.bones.size());
            }
        }
    }

    void add_bones() {
        const auto count = static_cast<int>(standing_.instances.size());
        targets_.resize(count);
        riders_.resize(count);
        for (int index = 0; index < count; ++index) {
            if (const BoneRef& carrier = standing_.instances[index].setup.attachment; carrier.instance != none)
                riders_[carrier.instance][carrier.bone].push_back(index);
        }
        for (int index = 0; index < count; ++index) {
            if (standing_.instances[index].setup.attachment.instance == none)
                add_instance_under(index, none);
        }
        for (const auto& [role, bone] : standing_.instances[0].model->humanoid)
            result_.model.humanoid[role] = targets_[0].bones[bone];
    }

    /// Poses and clips keep their pivots, but a turn that a game adds to a plain node does not.
    void warn_of_pivots() {
        for (size_t i = 0; i < poses_.size(); ++i) {
            const Model& model = *standing_.instances[i].model;
            const auto& world = poses_[i].world;
            const float least = 1e-3F * transformed(model.rest_bounds, world.model_to_world).diagonal();
            for (size_t bone = 0; bone < model.bones.size(); ++bone) {
                if (glm::distance(world.pivots[bone], glm::vec3(world.bone_to_world[bone][3])) > least)
                    return result_.warnings.push_back(
                        std::format("bone '{}' has a pivot apart from its origin; the clips keep it, but a game will "
                                    "turn that bone, and any like it, about the origin",
                                    model.bones[bone].name));
            }
        }
    }

    void add_facts() {
        std::set<std::string> seen;
        for (const Instance& instance : playing_.instances) {
            for (const FileFact& fact : instance.model->source.facts) {
                if (fact.label == "Copyright" && seen.insert(fact.value).second)
                    result_.model.source.facts.push_back(fact);
            }
        }
    }

    /// A socket moves within its bone when a clip moves the pivot, and what hangs on it must go along.
    void add_riders(int carrier, int bone, int rider, flat::Sampler& sampler, flat::Targets& targets) const {
        const auto moves_socket = [&](const ListedClip& listed) {
            return std::ranges::any_of(listed.clip->tracks, [&](const Track& track) {
                return track.target == bone && (track.channel == Channel::Origin || track.channel == Channel::Scale);
            });
        };
        if (std::ranges::none_of(standing_.instances[carrier].library->clips, moves_socket))
            return;
        const Instance& instance = standing_.instances[rider];
        const Skeleton& bones = instance.model->bones;
        for (int root = 0; root < std::ssize(bones); root = bones[root].subtree_end) {
            const glm::mat4 root_to_model = bone_to_parent(bones, poses_[rider], instance.setup.edits, root);
            sampler.riders.push_back({bone, placement_matrix(instance) * root_to_model, &bones[root]});
            targets.bones.push_back(targets_[rider].bones[root]);
        }
    }

    Clip baked_clip(const OfferedClip& offered) {
        const int index = offered.instance;
        const InstanceSetup& standing = standing_.instances[index].setup;
        Scene alone{.instances = {standing_.instances[index]}, .ground = GroundKind::None};
        alone.instances[0].setup = {
            .placement = placement_for(standing_.instances[index], poses_[index].world.model_to_world),
            .program = {.clip = offered.clip,
                        .in_place = playing_.instances[index].setup.program.in_place,
                        .carries_heading = playing_.instances[index].setup.program.carries_heading},
            .edits = standing.edits,
            .morph_weights = standing.morph_weights,
            .detail_level = standing.detail_level};
        Evaluator evaluator;
        flat::Sampler sampler(alone, 0, frame_, evaluator, result_.warnings);
        if (const BoneRef& carrier = standing.attachment; carrier.instance != none)
            sampler.model_to_carrying_bone = flat::socket_to_bone(poses_[carrier.instance], carrier.bone) *
                                             placement_matrix(standing_.instances[index]);
        flat::Targets targets = targets_[index];
        for (const auto& [bone, riders] : riders_[index]) {
            for (const int rider : riders)
                add_riders(index, bone, rider, sampler, targets);
        }

        const Clip& source = *alone.instances[0].clip();
        Clip clip{.name = offered.name,
                  .duration_seconds = source.duration_seconds,
                  .frame_rate = source.frame_rate,
                  .first_frame = source.first_frame,
                  .events = source.events};
        flat::TrackRecorder recorder(targets, result_.model);
        sampler.record(clip.duration_seconds, clip.frame_rate, flat::breaks_of(source), recorder);
        std::move(recorder).move_tracks_to(clip);
        return clip;
    }

    /// Each instance is sampled at its own times, so that the size is linear in their number.
    Clip baked_timeline() {
        Clip clip = timeline_of(playing_);
        clip.name = timeline_clip_name;
        for (int index = 0; index < std::ssize(playing_.instances); ++index) {
            flat::Sampler sampler(playing_, index, frame_, evaluator_, result_.warnings);
            flat::TrackRecorder recorder(targets_[index], result_.model);
            sampler.record(clip.duration_seconds, clip.frame_rate, {}, recorder);
            std::move(recorder).move_tracks_to(clip);
            const Instance& instance = playing_.instances[index];
            for (const ClipEvent& event :
                 events_played(instance.setup.program, *instance.library, 0, clip.duration_seconds))
                clip.events.push_back({index == 0 ? event.name : std::format("{}: {}", instance.setup.name, event.name),
                                       event.time_seconds});
        }
        std::ranges::stable_sort(clip.events, {}, &ClipEvent::time_seconds);
        return clip;
    }

    void add_meshes() {
        flat::MeshCopier copier(playing_, frame_.unit, result_);
        for (size_t i = 0; !options_.without_meshes && i < playing_.instances.size(); ++i)
            copier.add(playing_.instances[i], targets_[i], poses_[i].concealed);
        const std::vector<int> new_morphs = copier.finish();
        for (Clip& clip : result_.model.clips) {
            if (flat::finish_tracks(new_morphs, result_.model, clip) && options_.without_meshes)
                warn_once(result_.warnings, "the animation of morphs was left out, since it needs the meshes");
        }
    }

    Scene playing_;
    Scene standing_; ///< as the flattened model rests
    const FlattenOptions& options_;
    flat::Frame frame_;
    Evaluator evaluator_;
    Flattened result_;
    // For each instance.
    std::vector<Pose> poses_; ///< standing
    std::vector<flat::Targets> targets_;
    std::vector<std::map<int, std::vector<int>>> riders_; ///< the instances that hang on each of its bones
};

} // namespace

std::vector<std::string> flattened_clip_names(const Scene& scene) {
    if (compared_instance(scene) != none)
        return flattened_clip_names(without_comparisons(scene));
    std::vector<std::string> names;
    std::ranges::transform(offered_clips(scene), std::back_inserter(names), &OfferedClip::name);
    return names;
}

void warn_once(ExportWarnings& warnings, const std::string& message) {
    if (std::ranges::count(warnings, message) == 0)
        warnings.push_back(message);
}

Result<Flattened> flatten(const Scene& scene, const FlattenOptions& options) {
    if (scene.instances.empty())
        return fail("there is no model to write");
    if (compared_instance(scene) != none)
        return flatten(without_comparisons(scene), options).transform([](Flattened flattened) {
            flattened.warnings.emplace_back("what is there only to be compared with was left out");
            return flattened;
        });
    if (options.meters_per_unit && !(*options.meters_per_unit > 0))
        return fail("the unit must be more than 0 metres");
    const Result<std::vector<OfferedClip>> clips =
        options.still ? std::vector<OfferedClip>() : chosen_clips(scene, options.only_clips);
    if (!clips)
        return fail(clips.error());
    Flattened flattened = Flattener(scene, options).run(*clips);
    // A pose can overflow, and then no file should be made of it.
    if (const Result<> valid = validate(flattened.model); !valid)
        return fail("the scene cannot be written: {}", valid.error().message);
    return flattened;
}

} // namespace rigscope
