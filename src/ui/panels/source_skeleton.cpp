#include "ui/panels/source_skeleton.h"

#include "clips/body.h"
#include "clips/clip_time.h"
#include "document/humanoid_of.h"
#include "model/index.h"
#include "pose/sample.h"
#include "pose/world.h"
#include "retarget/name_hint.h"
#include "retarget/stance.h"
#include "ui/panels/body_tab.h"
#include "ui/toolkit/widgets.h"
#include "view/pick.h"

namespace rigscope::ui {
namespace {

/// From a body of unit height that stands along y, to the model's space.
glm::mat3 standing_space(const Model& model, const retarget::Humanoid& humanoid) {
    if (!humanoid.is_whole())
        return upright_axes(model.source.up) *
               std::max(0.7F * body_bounds(model, rest_pose(model).world).diagonal(), 1e-12F);
    const retarget::Stance stance = stance_of(model, humanoid);
    return glm::mat3_cast(stance.axes) * (2.1F * stance.leg);
}

bool is_an_end(const Bone& bone) {
    return retarget::hint_of_name(bone.name).kind == retarget::NameHint::Kind::End;
}

int hips_or_root(const Model& model, const retarget::Humanoid& humanoid) {
    return humanoid(retarget::Part::Hips) != none ? humanoid(retarget::Part::Hips) : body_bones(model.bones)[0];
}

} // namespace

Step leading_clip(const Shown& shown) {
    const Program& program = shown.instance().setup.program;
    Step leader{program.clip, program.timing};
    for (const Step& step : program.sequence) {
        if (step.timing.start_seconds <= shown.scene().clock.time_seconds)
            leader = {step.clip, clip_timing(step, *shown.instance().library)};
    }
    return leader;
}

void SourceSkeleton::study(const Shown& shown, int lender) {
    const Instance& instance = shown.instance();
    const bool is_known = std::exchange(studied_, instance.library).lock() == instance.library;
    if (std::exchange(studied_lender_, lender) == lender && is_known)
        return;
    const Model& source = *instance.library->sources.borrowed[lender].model;
    const retarget::Humanoid& its = instance.library->fittings[lender].humanoid;
    const retarget::Humanoid own = humanoid_of(instance);
    to_model_ = standing_space(*instance.model, own) * glm::mat3(inverse_or_identity(standing_space(source, its)));
    own_hips_ = hips_or_root(*instance.model, own);
    its_hips_ = hips_or_root(source, its);
    drawn_bones_ = body_bones(source.bones);
    std::erase_if(drawn_bones_, [&](int bone) { // each trip through Blender adds an end to every end
        const int parent = source.bones[bone].parent;
        return parent != none && its.role_of_bone(bone) == none && is_an_end(source.bones[parent]) &&
               is_an_end(source.bones[bone]);
    });
    pointed_ = none;
}

void SourceSkeleton::pose(const Shown& shown, int lender) {
    const ClipLibrary& library = *shown.instance().library;
    const Model& source = *library.sources.borrowed[lender].model;
    set_to_rest(source, pose_.local);
    if (const Step leader = leading_clip(shown);
        leader.clip != none && library.clips[leader.clip].borrowed_file == lender) {
        const auto clip = std::ranges::find(source.clips, library.clips[leader.clip].name_in_file, &Clip::name);
        if (clip != source.clips.end())
            sample_clip(*clip,
                        clip_time(leader.timing, clip->duration_seconds, shown.scene().clock.time_seconds).seconds,
                        pose_.local);
    }
    compute_world(source.bones, pose_.local.bones, {}, pose_.world);

    const WorldPose& own = shown.pose().world;
    const glm::mat3 to_world = glm::mat3(own.model_to_world) * to_model_;
    const float gap = 0.4F * library.body_bounds.diagonal() * glm::length(glm::vec3(own.model_to_world[0]));
    const glm::vec3 beside = own.pivots[own_hips_] - shown.scene().camera.axes()[0] * gap;
    places_.clear();
    for (const glm::vec3& pivot : pose_.world.pivots)
        places_.push_back(beside + to_world * (pivot - pose_.world.pivots[its_hips_]));
}

void SourceSkeleton::draw(const Shown& shown, const BodyMapLook& look, const Projection& projection) {
    const ClipLibrary& library = *shown.instance().library;
    const int pointed = std::exchange(pointed_, none);
    places_.clear();
    if (!look.is_in_view(ImGui::GetFrameCount()) || !(look.shows_source || look.of_source) ||
        !is_index_of(look.lender, library.sources.borrowed))
        return;
    const int clip = leading_clip(shown).clip;
    if (!look.of_source && clip != none && library.clips[clip].origin == ClipOrigin::Mirrored)
        return; // the source has no such clip to compare with
    study(shown, look.lender);
    pose(shown, look.lender);

    const Skeleton& bones = library.sources.borrowed[look.lender].model->bones;
    const retarget::Humanoid& humanoid = library.fittings[look.lender].humanoid;
    const glm::vec2 corner = vec(ImGui::GetWindowPos());
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const int bone : drawn_bones_) {
        const int parent = bones[bone].parent;
        if (parent == none || in_subtree(bones, bone, its_hips_) || !std::ranges::binary_search(drawn_bones_, parent))
            continue;
        if (const auto ends = projection.to_pixels(places_[parent], places_[bone]))
            draw.AddLine(im(corner + (*ends)[0]), im(corner + (*ends)[1]), faded(color::text, 0.8F), px(2));
    }
    for (const int bone : drawn_bones_) {
        const std::optional<glm::vec2> pixel = projection.to_pixel(places_[bone]);
        if (!pixel)
            continue;
        const int role = humanoid.role_of_bone(bone);
        const bool is_lit = bone == pointed || (look.of_source && role != none && role == look.role);
        const bool is_large = is_lit || (role != none && retarget::part_of(role) != retarget::Part::Finger);
        const ImU32 tint = role == none ? color::dim : color::accent;
        draw.AddCircleFilled(im(corner + *pixel), px(is_large ? 4 : 1.5F), is_lit ? color::selected : tint);
        if (is_lit)
            draw_text(corner + *pixel + px(8), FLT_MAX, color::selected, bones[bone].name);
        probe::mark(std::format("source.{}", bone), corner + *pixel, corner + *pixel);
    }
}

void SourceSkeleton::pick_joint(const Shown& shown, Controls& controls, BodyMapLook& look, Attention& attention,
                                const Projection& projection, bool clicked) {
    if (!is_index_of(look.lender, shown.instance().library->sources.borrowed))
        return;
    const glm::vec2 pixel = vec(ImGui::GetIO().MousePos) - vec(ImGui::GetWindowPos());
    int bone = none;
    if (!look.of_source) {
        if (const BoneRef picked = pick(shown.scene(), shown.poses(), projection, pixel, px(1));
            picked.instance == shown.scene().active) {
            attention.hovered = picked;
            bone = picked.bone;
        }
    } else if (!places_.empty() && studied_.lock() == shown.instance().library && studied_lender_ == look.lender) {
        const auto distance = [&](int which) {
            return projection.pixels_from_segment(pixel, places_[which], places_[which]);
        };
        const int nearest = *std::ranges::min_element(drawn_bones_, {}, distance);
        bone = pointed_ = distance(nearest) < px(16) ? nearest : none;
    }
    if (bone == none)
        return;
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (clicked)
        give_role(shown, controls, look, bone);
}

} // namespace rigscope::ui
