#include "clips/fitting.h"

#include "base/files.h"
#include "base/text.h"
#include "pose/unbaked.h"
#include "retarget/carry.h"
#include "retarget/joint_axes.h"
#include "retarget/name_hint.h"

#include <algorithm>
#include <format>
#include <set>

namespace rigscope {
namespace {

using retarget::Humanoid;

/// Its own or, without any, those of another file with its bones.
const JointChoices& joints_for(const BorrowedFile& file, const ClipSources& sources) {
    const auto kin = std::ranges::find_if(sources.borrowed, [&](const BorrowedFile& other) {
        return !other.joints.empty() && have_the_same_bones(*other.model, *file.model);
    });
    return file.joints.empty() && kin != sources.borrowed.end() ? kin->joints : file.joints;
}

bool holds_a_joint(const Skeleton& bones, const Humanoid& humanoid, int bone) {
    return std::ranges::any_of(humanoid.bones, [&](int joint) { return in_subtree(bones, bone, joint); });
}

/// The role of the nearest joint above the bone, or `none`.
int role_above(const Skeleton& bones, const Humanoid& humanoid, int bone) {
    while (bone != none && humanoid.role_of_bone(bone) == none)
        bone = bones[bone].parent;
    return humanoid.role_of_bone(bone);
}

bool changes(const Track& track) {
    return std::ranges::any_of(baked(track).values, [&](const glm::vec4& value) {
        return glm::distance(value, track.values[0]) > 1e-3F * std::max(1.0F, glm::length(value));
    });
}

class ClipFitter {
public:
    ClipFitter(const BorrowedFile& file, const ClipSources& sources, const Model& model, const Humanoid& own)
        : file_(file), other_(*file.model), model_(model), fit_(sources.body), own_(own) {
        fitted_.fitting.humanoid = retarget::find_humanoid(other_, joints_for(file, sources));
        fitted_.matches = match_bones(other_, model, file.pairs);
    }

    FittedClips fit() && {
        const bool both_human = own_.is_whole() && its().is_whole();
        const bool differ = both_human && !is_the_same_humanoid();
        const bool is_auto = file_.retarget == RetargetMode::Auto;
        if (both_human && (file_.retarget == RetargetMode::Humanoid || (is_auto && differ)))
            fit_as_humanoids();
        else
            fit_by_names(differ);
        if (!its().lost_choices.empty())
            warn("joint-lost", std::format("it no longer has the bones that were chosen as joints: {}",
                                           join(its().lost_choices, ", ")));
        warn_of_unmatched();
        if (other_.clips.empty())
            warn("no-clips", "it has no clips to borrow");
        return std::move(fitted_);
    }

private:
    const Humanoid& its() const { return fitted_.fitting.humanoid; }

    void warn(const char* code, std::string_view message, size_t count = 1) {
        fitted_.warnings.push_back(
            {code, std::format("{}: {}", shown(file_.path.filename()), printable(message)), none, count});
    }

    /// Whether the model has the bones of the file's trunk and limbs: their names, parents, axes and proportions.
    bool is_the_same_humanoid() const {
        const std::vector<int>& matches = fitted_.matches;
        const int hips = its()(retarget::Part::Hips);
        std::vector<int> body(other_.bones.size(), none);
        for (int role = 0; role < retarget::role_count; ++role) {
            for (int bone = its().bones.at(role); retarget::is_required(role); bone = other_.bones[bone].parent) {
                body[bone] = matches[bone];
                if (body[bone] == none)
                    return false;
                if (bone == hips || !in_subtree(other_.bones, hips, bone))
                    break;
                if (model_.bones[body[bone]].parent != matches[other_.bones[bone].parent])
                    return false;
            }
        }
        const retarget::Likeness likeness = retarget::compare_skeletons(other_, model_, body);
        return likeness.same_axes && likeness.same_lengths;
    }

    /// The tracks of the bones that have a match, and of morphs. It keeps the clips that are left empty.
    std::vector<Clip> with_corrected_axes(std::span<const int> matches, const glm::mat3& space) const {
        const Pose from = rest_pose(other_);
        const Pose to = rest_pose(model_);
        std::vector<Clip> clips;
        for (const Clip& clip : other_.clips) {
            clips.push_back({clip.name, clip.duration_seconds, clip.frame_rate, clip.first_frame, {}, clip.events});
            for (const Track& track : clip.tracks) {
                const bool is_morph = track.channel == Channel::MorphWeight;
                const int match = is_morph ? match_morph(other_, model_, track.target) : matches[track.target];
                if (match == none)
                    continue;
                Track& carried = clips.back().tracks.emplace_back(track);
                if (!is_morph)
                    retarget::carry_track({other_.bones, from}, {model_.bones, to}, match, space, carried);
                carried.target = match;
            }
            std::ranges::stable_sort(clips.back().tracks, {}, &Track::target);
        }
        return clips;
    }

    void fit_by_names(bool are_other_humanoids) {
        const retarget::Likeness likeness = retarget::compare_skeletons(other_, model_, fitted_.matches);
        if (likeness.same_axes || file_.retarget == RetargetMode::Off) {
            fitted_.clips = borrow_clips(other_, model_, fitted_.matches);
        } else {
            fitted_.fitting.method = FitMethod::Names;
            fitted_.clips = with_corrected_axes(fitted_.matches, likeness.space);
            std::erase_if(fitted_.clips, [](const Clip& clip) { return clip.tracks.empty(); });
        }
        fitted_.fitting.left_out = unmatched_bones(other_, fitted_.matches);

        if (are_other_humanoids)
            warn("other-skeleton", "it is another humanoid, and its clips go by bone names, which may bend the model "
                                   "out of shape; `retarget auto` fits them to it");
        else if (file_.retarget == RetargetMode::Off && !likeness.same_axes)
            warn("other-skeleton", "its joints have other axes than the model's; `retarget auto` corrects them");
        const auto matched = std::ssize(fitted_.matches) - std::ranges::count(fitted_.matches, none);
        const bool is_paired_by_hand = !file_.pairs.empty() && fitted_.fitting.left_out.empty();
        const bool fits_poorly =
            !is_paired_by_hand && (!likeness.same_axes || matched < 4 * std::ssize(fitted_.fitting.left_out));
        if (file_.retarget == RetargetMode::Humanoid || (file_.retarget == RetargetMode::Auto && fits_poorly))
            warn_of_shortfalls();
    }

    /// Two creatures that are nothing like humanoids need no word on it.
    void warn_of_shortfalls() {
        const auto is_close = [](const Humanoid& humanoid) {
            return humanoid.is_upright && humanoid.missing().size() < 10;
        };
        if (file_.retarget != RetargetMode::Humanoid && !is_close(own_) && !is_close(its()))
            return;
        if (!its().is_whole())
            warn("no-humanoid",
                 std::format("its clips go by bone names, as it is no humanoid: {}", shortfall_of(its())));
        if (!own_.is_whole())
            warn("no-humanoid",
                 std::format("its clips go by bone names, as the model is no humanoid: {}", shortfall_of(own_)));
    }

    /// A tail, a hat or a sword goes by its name, if it hangs on the same joint in both or the user has paired it.
    std::vector<int> matches_of_extras() const {
        std::vector<int> extras = fitted_.matches;
        for (int bone = 0; bone < std::ssize(extras); ++bone) {
            int& match = extras[bone];
            if (match == none)
                continue;
            const int role = role_above(other_.bones, its(), bone);
            const bool belongs = file_.pairs.contains(other_.bones[bone].name) ||
                                 (role != none && role == role_above(model_.bones, own_, match) &&
                                  !holds_a_joint(other_.bones, its(), bone));
            if (!belongs || holds_a_joint(model_.bones, own_, match))
                match = none;
        }
        return extras;
    }

    void fit_as_humanoids() {
        const retarget::Figure from(other_, its());
        const retarget::Figure to(model_, own_);
        retarget::CarriedClips carried = retarget::carry_clips(from, to, fit_);
        const std::vector<int> extras = matches_of_extras();
        const glm::mat3 space =
            glm::mat3_cast(to.stance.axes * glm::conjugate(from.stance.axes)) * (to.stance.leg / from.stance.leg);
        std::vector<Clip> further = with_corrected_axes(extras, space);
        for (size_t i = 0; i < further.size(); ++i) {
            std::vector<Track>& tracks = carried.clips[i].tracks;
            std::set<int> keyed;
            for (const Track& track : tracks)
                keyed.insert(track.target);
            for (Track& track : further[i].tracks) {
                if (track.channel == Channel::MorphWeight || !keyed.contains(track.target))
                    tracks.push_back(std::move(track));
            }
            std::ranges::stable_sort(tracks, {}, &Track::target);
        }
        for (size_t bone = 0; bone < extras.size(); ++bone)
            fitted_.matches[bone] = extras[bone] != none ? extras[bone] : carried.bones[bone];
        fitted_.clips = std::move(carried.clips);
        fitted_.fitting.method = FitMethod::Humanoid;
        fitted_.fitting.left_out = motion_left_out();
    }

    /// The bones above a joint show in its motion, and the animator's controls did so before the file was written.
    std::vector<int> motion_left_out() const {
        std::set<int> moving;
        for (const Clip& clip : other_.clips) {
            for (const Track& track : clip.tracks) {
                if (track.channel != Channel::MorphWeight && fitted_.matches[track.target] == none && changes(track))
                    moving.insert(track.target);
            }
        }
        std::erase_if(moving, [&](int bone) {
            const retarget::NameHint::Kind kind = retarget::hint_of_name(other_.bones[bone].name).kind;
            return its().role_of_bone(bone) == none &&
                   (holds_a_joint(other_.bones, its(), bone) ||
                    (kind != retarget::NameHint::Kind::Plain && kind != retarget::NameHint::Kind::Extra));
        });
        return {moving.begin(), moving.end()};
    }

    void warn_of_unmatched() {
        std::vector<std::string> names;
        for (const int bone : fitted_.fitting.left_out) {
            if (!file_.pairs.contains(other_.bones[bone].name))
                names.push_back(other_.bones[bone].name);
        }
        const size_t count = names.size();
        names.resize(std::min<size_t>(count, 12));
        if (count > 0)
            warn("unmatched-bones",
                 std::format("no match in the model for {}: {}{}", counted(count, "animated bone"), join(names, ", "),
                             count > names.size() ? ", …" : ""),
                 count);
    }

    const BorrowedFile& file_;
    const Model& other_;
    const Model& model_;
    const BodyFit& fit_;
    const Humanoid& own_;
    FittedClips fitted_;
};

} // namespace

FittedClips fit_clips(const BorrowedFile& file, const ClipSources& sources, const Model& model,
                      const retarget::Humanoid& own) {
    return ClipFitter(file, sources, model, own).fit();
}

bool have_the_same_bones(const Model& a, const Model& b) {
    const auto names_of_bones = [](const Model& model) { // one file of a library may have the character's mesh too
        std::vector<std::string_view> names;
        for (const Bone& bone : model.bones) {
            if (bone.kind != BoneKind::Mesh)
                names.emplace_back(bone.name);
        }
        return names;
    };
    const std::vector<std::string_view> names = names_of_bones(a);
    return &a == &b || (!names.empty() && names == names_of_bones(b));
}

bool are_humanoids(const Model& a, const Model& b) {
    return retarget::find_humanoid(a).is_whole() && retarget::find_humanoid(b).is_whole();
}

} // namespace rigscope
