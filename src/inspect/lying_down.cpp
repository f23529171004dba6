#include "inspect/lying_down.h"

#include "base/text.h"
#include "base/words.h"
#include "inspect/checks.h"
#include "inspect/clip_poses.h"
#include "model/side.h"

#include <algorithm>

namespace rigscope {
namespace {

/// The cosine of the widest angle at which two directions count as one: about 37°.
constexpr float in_line = 0.8F;

struct Figure {
    int head = none;
    int left_foot = none;
    int right_foot = none;
};

/// The bone with one of these words that has the most ancestors but for its like: not a control beside the skeleton,
/// and not the tip below the part itself.
int deepest_named(const Skeleton& bones, std::initializer_list<std::string_view> parts,
                  const std::function<bool(int)>& fits) {
    std::vector<int> depths;
    int best = none;
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        depths.push_back(bones[bone].parent == none ? 0 : depths[bones[bone].parent] + 1);
        const std::vector<std::string> words = words_of_name(bones[bone].name);
        if (std::ranges::find_first_of(words, parts) != words.end() && fits(bone) &&
            (best == none || (depths[bone] > depths[best] && !in_subtree(bones, best, bone))))
            best = bone;
    }
    return best != none && depths[best] >= 2 ? best : none;
}

std::optional<Figure> figure_of(const Model& model) {
    const std::vector<BodySide> sides = sides_of(model.bones);
    const auto find = [&](const char* role, std::initializer_list<std::string_view> parts, BodySide side) {
        const auto stated = model.humanoid.find(role);
        return stated != model.humanoid.end()
                   ? stated->second
                   : deepest_named(model.bones, parts, [&](int bone) { return sides[bone] == side; });
    };
    Figure figure{find("head", {"head"}, BodySide::Middle),
                  find("leftFoot", {"foot", "lfoot", "ankle"}, BodySide::Left),
                  find("rightFoot", {"foot", "rfoot", "ankle"}, BodySide::Right)};
    if (figure.head == none)
        figure.head = find("neck", {"neck"}, BodySide::Middle);
    if (figure.head == none || figure.left_foot == none || figure.right_foot == none)
        return std::nullopt;
    return figure;
}

glm::vec3 from_feet_to_head(const Figure& figure, const WorldPose& world) {
    const glm::vec3 feet = (world.pivots[figure.left_foot] + world.pivots[figure.right_foot]) / 2.0F;
    return normalize_or(world.pivots[figure.head] - feet, glm::vec3(0));
}

/// On four legs, or sitting, the trunk is at an angle to the legs.
bool is_stretched_out(const Figure& figure, const Skeleton& bones, const WorldPose& world) {
    return std::ranges::all_of(std::array{figure.left_foot, figure.right_foot}, [&](int foot) {
        const glm::vec3& hip = world.pivots[bones[bones[foot].parent].parent];
        return glm::dot(normalize_or(hip - world.pivots[foot], glm::vec3(0)),
                        normalize_or(world.pivots[figure.head] - hip, glm::vec3(0))) > in_line;
    });
}

/// Many a rest pose lies down while every clip stands it up, and turning such a model would spoil its clips.
bool clips_stand_it_up(const Figure& figure, const Instance& instance, const glm::vec3& lying) {
    constexpr int most_clips = 32;
    const glm::vec3 up = direction_of(instance.model->source.up);
    int votes = 0;
    Pose pose;
    for (int clip = 0; clip < std::min(static_cast<int>(instance.library->clips.size()), most_clips); ++clip) {
        for (const double share : {0.1, 0.5, 0.9}) {
            pose_clip(instance, {clip}, share * instance.library->clips[clip].clip->duration_seconds, pose);
            const glm::vec3 body = from_feet_to_head(figure, pose.world);
            votes += (glm::dot(body, up) > in_line ? 1 : 0) - (glm::dot(body, lying) > in_line ? 1 : 0);
        }
    }
    return votes > 0;
}

SignedAxis axis_along(const glm::vec3& direction) {
    constexpr std::array axes{SignedAxis::PlusX,  SignedAxis::PlusY,  SignedAxis::PlusZ,
                              SignedAxis::MinusX, SignedAxis::MinusY, SignedAxis::MinusZ};
    return std::ranges::max(axes, {}, [&](SignedAxis axis) { return glm::dot(direction, direction_of(axis)); });
}

/// Toes tell first, since sides can be misnamed.
SignedAxis front_of(const Figure& figure, const Skeleton& bones, const WorldPose& world, SignedAxis top) {
    const glm::vec3 up = direction_of(top);
    glm::vec3 toes(0);
    for (const int foot : {figure.left_foot, figure.right_foot})
        toes += world.pivots[bones[foot].subtree_end - 1] - world.pivots[foot];
    const glm::vec3 level_toes = toes - up * glm::dot(toes, up);
    const glm::vec3 ahead = glm::length(level_toes) > 0.3F * glm::length(toes)
                                ? level_toes
                                : glm::cross(world.pivots[figure.left_foot] - world.pivots[figure.right_foot], up);
    return axis_along(normalize_or(ahead, upright_axes(top)[2]));
}

} // namespace

std::optional<Bearing> bearing_if_lying_down(const Instance& instance) {
    const Model& model = *instance.model;
    const std::optional<Figure> figure = figure_of(model);
    const auto has_leg = [&](int foot) {
        return model.bones[foot].parent != none && model.bones[model.bones[foot].parent].parent != none;
    };
    if (!figure || !has_leg(figure->left_foot) || !has_leg(figure->right_foot))
        return std::nullopt;
    Pose rest;
    pose_clip(instance, {}, 0, rest);
    const glm::vec3 body = from_feet_to_head(*figure, rest.world);
    const SignedAxis top = axis_along(body);
    if (top == model.source.up || glm::dot(body, direction_of(top)) < in_line ||
        !is_stretched_out(*figure, model.bones, rest.world) || clips_stand_it_up(*figure, instance, direction_of(top)))
        return std::nullopt;
    return Bearing{top, front_of(*figure, model.bones, rest.world, top), figure->head};
}

void check_bearing(const Instance& instance, Findings& findings) {
    if (const std::optional<Bearing> bearing = bearing_if_lying_down(instance))
        findings.push_back(
            {"lying-down",
             std::format("it does not stand: its top points to {} and its front to {}, but its up axis is {}",
                         name_of(bearing->up), name_of(bearing->front), name_of(instance.model->source.up)),
             bearing->head});
}

} // namespace rigscope
