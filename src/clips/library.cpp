#include "clips/library.h"

#include "base/files.h"
#include "base/text.h"
#include "clips/body.h"
#include "clips/cut.h"
#include "clips/fitting.h"
#include "clips/labels.h"
#include "clips/mirror_image.h"
#include "clips/relist.h"
#include "clips/travel.h"
#include "errors/assert.h"
#include "pose/bind_pose.h"
#include "pose/sample.h"

#include <algorithm>
#include <format>

namespace rigscope {
namespace {

class LibraryBuilder {
public:
    LibraryBuilder(SharedModel model, ClipSources sources) : model_(std::move(model)), rest_(rest_pose(*model_)) {
        library_.sources = std::move(sources);
    }

    ClipLibrary build() && {
        set_to_rest(*model_, library_.start_pose);
        study_model();
        for (const Clip& clip : model_->clips)
            list({model_, &clip}, ClipOrigin::File);

        if (const std::string& problem = library_.sources.takes.problem; !problem.empty())
            library_.warnings.push_back({"takes-unreadable", std::format("{}, so its clips are missing", problem)});
        const TakesFile takes = parse_takes(library_.sources.takes.text);
        for (const Cut& cut : takes.cuts)
            reserved_names_.push_back(cut.name);
        for (const BorrowedFile& file : library_.sources.borrowed)
            borrow(file);
        for (const auto& [line, problem] : takes.problems)
            warn_of_line(bad_takes_line, line, problem);
        const std::vector<std::string> of_cuts = mirror_clips(library_.sources.mirrored);
        for (const Cut& cut : takes.cuts)
            add_cut(cut);
        for (const std::string& name : library_.sources.made)
            add_empty(name);
        for (const std::string& name : mirror_clips(of_cuts))
            library_.warnings.push_back({"no-clips", std::format("there is no clip '{}' to mirror", printable(name))});
        std::ranges::stable_sort(library_.clips, {}, &ListedClip::origin);
        label_clips(library_);
        measure_body();
        return std::move(library_);
    }

    ClipLibrary relist(ClipLibrary library) && {
        library_ = std::move(library);
        study_model();
        for (ListedClip& listed : library_.clips) {
            measure_travels(listed);
            listed.packed = std::make_shared<const PackedClip>(listed.clip);
            listed.rise = 0;
        }
        label_clips(library_);
        measure_body();
        return std::move(library_);
    }

private:
    void study_model() {
        library_.bind_pose = bind_pose(*model_);
        library_.rig = summarize_rig(*model_);
        library_.bone_of_morph.clear();
        for (const MorphChannel& morph : model_->morphs) {
            const auto placement = std::ranges::find(model_->placements, morph.mesh, &Placement::mesh);
            library_.bone_of_morph.push_back(placement == model_->placements.end() ? 0 : placement->bone);
        }
    }

    void measure_body() {
        const Bounds& bounds = library_.body_bounds = body_bounds(*model_, rest_.world);
        const glm::vec3 up = direction_of(model_->source.up);
        const float sole = std::min(glm::dot(bounds.low, up), glm::dot(bounds.high, up));
        if (!model_->placements.empty() && sole > -0.1F * bounds.diagonal())
            return;
        const std::vector<int> body = body_bones(model_->bones);
        for (ListedClip& listed : library_.clips)
            listed.rise = measure_rise(*listed.clip, *model_, body, rest_.world);
    }

    void measure_travels(ListedClip& listed) const {
        listed.travel = measure_travel(*listed.clip, *model_, rest_.world, false);
        listed.turning_travel = measure_travel(*listed.clip, *model_, rest_.world, true);
    }

    ListedClip& list(const std::shared_ptr<const Clip>& clip, ClipOrigin origin) {
        ListedClip listed{.clip = clip, .origin = origin, .own_bones = std::vector<uint8_t>(model_->bones.size(), 0)};
        measure_travels(listed);
        for (const Track& track : clip->tracks)
            listed.own_bones[library_.bone_of(track)] = 1;
        listed.serial = static_cast<int>(library_.clips.size());
        reserved_names_.push_back(clip->name);
        return library_.clips.emplace_back(std::move(listed));
    }

    void borrow(const BorrowedFile& file) {
        FittedClips fitted = fit_clips(file, library_.sources, *model_, humanoid());
        library_.matches.push_back(std::move(fitted.matches));
        library_.fittings.push_back(std::move(fitted.fitting));
        std::ranges::move(fitted.warnings, std::back_inserter(library_.warnings));
        const std::string stem = shown(file.path.stem());
        for (Clip& clip : fitted.clips) {
            const std::string name_in_file = clip.name;
            for (int attempt = 1; std::ranges::count(reserved_names_, clip.name) > 0; ++attempt)
                clip.name = attempt == 1 ? stem : std::format("{} {}", stem, attempt);
            ListedClip& listed = list(std::make_shared<const Clip>(std::move(clip)), ClipOrigin::Borrowed);
            listed.borrowed_file = static_cast<int>(library_.matches.size()) - 1;
            listed.name_in_file = name_in_file;
        }
    }

    void add_empty(const std::string& name) {
        if (std::ranges::count(reserved_names_, name) > 0)
            library_.warnings.push_back(
                {"takes-duplicate", std::format("another clip is named '{}' too, and gets the keys of the one that was "
                                                "made here",
                                                printable(name))});
        list(std::make_shared<const Clip>(Clip{name}), ClipOrigin::Made);
    }

    /// Adds the mirror images of those of the named clips that are there by now, and gives the other names.
    std::vector<std::string> mirror_clips(const std::vector<std::string>& names) {
        std::vector<std::string> absent;
        for (const std::string& name : names) {
            const auto found = std::ranges::find(library_.clips, name, [](const auto& one) { return one.clip->name; });
            if (found == library_.clips.end())
                absent.push_back(name);
            else
                add_mirrored(ListedClip(*found));
        }
        return absent;
    }

    void add_mirrored(const ListedClip& original) {
        const retarget::Mirror mirror(*model_, humanoid());
        auto [clip, own_bones] = mirror_image(original, mirror, library_);
        clip.name += " mirrored";
        for (int attempt = 2; std::ranges::count(reserved_names_, clip.name) > 0; ++attempt)
            clip.name = std::format("{} mirrored {}", original.clip->name, attempt);
        ListedClip& listed = list(std::make_shared<const Clip>(std::move(clip)), ClipOrigin::Mirrored);
        listed.name_in_file = original.clip->name;
        listed.cut = original.cut;
        listed.own_bones = std::move(own_bones);
        listed.serial_of_origin = original.serial;

        std::vector<std::string> lone;
        for (const int bone : mirror.lone_bones(*original.clip))
            lone.push_back(model_->bones[bone].name);
        if (!lone.empty())
            library_.warnings.push_back(
                {"unmatched-bones",
                 printable(std::format("'{}': no twin on the other side for {}", listed.clip->name, join(lone, ", "))),
                 none, lone.size()});
    }

    const retarget::Humanoid& humanoid() {
        if (!humanoid_) {
            humanoid_ = retarget::find_humanoid(*model_, library_.sources.body.joints);
            for (const std::string& name : humanoid_->lost_choices)
                library_.warnings.push_back(
                    {"joint-lost",
                     std::format("the model no longer has '{}', which was chosen as a joint", printable(name))});
        }
        return *humanoid_;
    }

    void warn_of_line(const char* code, size_t line, std::string_view problem) {
        library_.warnings.push_back({code, std::format("{}: line {}: {}", shown(library_.sources.takes.path.filename()),
                                                       line, printable(problem))});
    }

    /// Null after a warning.
    std::shared_ptr<const Clip> take_for(const Cut& cut) {
        std::vector<std::string> names;
        for (const bool exactly : {true, false}) {
            for (const ListedClip& listed : library_.clips) {
                if (!listed.cut.name.empty())
                    continue;
                const std::string& name = names.emplace_back(listed.clip->name);
                if (cut.take.empty() || (exactly ? name == cut.take : equal_ignoring_case(name, cut.take)))
                    return listed.clip;
            }
        }
        warn_of_line(bad_takes_line, cut.line,
                     names.empty() ? "the model has no take to cut"
                                   : std::format("no take is named '{}'; the nearest: '{}'", cut.take,
                                                 nearest_names(cut.take, names, 1)[0]));
        return nullptr;
    }

    /// Empty after a warning.
    std::vector<uint8_t> bones_for(const Cut& cut) {
        std::vector<uint8_t> listed(model_->bones.size(), cut.bones.empty() ? 1 : 0);
        for (const std::string& field : cut.bones) {
            const std::vector<int> bones = bones_of_field(model_->bones, field);
            if (bones.empty()) {
                std::vector<std::string> names(model_->bones.size());
                std::ranges::transform(model_->bones, names.begin(), &Bone::name);
                warn_of_line(
                    bad_takes_line, cut.line,
                    std::format("no bone is named '{}'; the nearest: '{}'", field, nearest_names(field, names, 1)[0]));
                return {};
            }
            for (const int bone : bones)
                listed[bone] = 1;
        }
        return listed;
    }

    /// Clamps the range to the take. False after a warning.
    bool fit_range(Cut& cut, const Clip& take) {
        constexpr double rounding = 1e-3;
        const std::string range =
            std::format("'{}' runs from frame {:g} to {:g}", cut.name, cut.first_frame, cut.last_frame);
        const std::string whole =
            std::format("the take '{}', which runs from {:g} to {:g}", take.name, take.first_frame, take.last_frame());
        const bool reversed = cut.last_frame < cut.first_frame;
        if (reversed || cut.last_frame < take.first_frame - rounding ||
            cut.first_frame > take.last_frame() + rounding) {
            warn_of_line(bad_takes_line, cut.line,
                         reversed ? range + ", which is backwards"
                                  : std::format("{}, wholly outside {}", range, whole));
            return false;
        }
        if (cut.first_frame < take.first_frame - rounding || cut.last_frame > take.last_frame() + rounding)
            warn_of_line("takes-clamped", cut.line, std::format("{}, and is clamped to {}", range, whole));
        cut.first_frame = std::clamp(cut.first_frame, take.first_frame, take.last_frame());
        cut.last_frame = std::clamp(cut.last_frame, cut.first_frame, take.last_frame());
        return true;
    }

    void add_cut(const Cut& written) {
        const std::shared_ptr<const Clip> take = take_for(written);
        const std::vector<uint8_t> bones = bones_for(written);
        Cut cut = written;
        if (!take || bones.empty() || !fit_range(cut, *take))
            return;
        Clip clip = cut_clip(*take, cut.first_frame, cut.last_frame,
                             [&](const Track& track) { return bones[library_.bone_of(track)] != 0; });
        if (cut.is_bind())
            return sample_clip(clip, 0, library_.start_pose);
        if (std::ranges::any_of(library_.clips, [&](const ListedClip& other) { return other.clip->name == cut.name; }))
            warn_of_line("takes-duplicate", cut.line, std::format("another clip is named '{}' too", cut.name));
        clip.name = cut.name;
        const int origin = std::ranges::find(library_.clips, take, &ListedClip::clip)->serial;
        ListedClip& listed = list(std::make_shared<const Clip>(std::move(clip)), ClipOrigin::Cut);
        listed.serial_of_origin = origin;
        listed.own_bones = bones;
        listed.cut = written;
    }

    SharedModel model_;
    Pose rest_;
    ClipLibrary library_;
    std::vector<std::string> reserved_names_;
    std::optional<retarget::Humanoid> humanoid_; ///< once it is needed
};

} // namespace

SharedLibrary relisted(const SharedModel& model, ClipLibrary library) {
    return std::make_shared<const ClipLibrary>(LibraryBuilder(model, {}).relist(std::move(library)));
}

SharedLibrary make_library(const SharedModel& model, ClipSources sources) {
    RIGSCOPE_ASSERT(model != nullptr);
    RIGSCOPE_ASSERT(
        std::ranges::all_of(sources.borrowed, [](const BorrowedFile& file) { return file.model != nullptr; }));
    return std::make_shared<const ClipLibrary>(LibraryBuilder(model, std::move(sources)).build());
}

} // namespace rigscope
