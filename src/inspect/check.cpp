#include "base/text.h"
#include "inspect/checks.h"
#include "inspect/review.h"
#include "pose/deform.h"
#include <algorithm>

namespace rigscope {
namespace {

void check_names(const Skeleton& bones, Findings& findings) {
    std::map<std::string_view, std::vector<int>> named;
    for (int bone = 0; bone < std::ssize(bones); ++bone)
        named[bones[bone].name].push_back(bone);
    for (const auto& [name, twins] : named) {
        if (twins.size() > 1)
            findings.push_back(
                {"duplicate-bone-name", std::format("{} bones are named '{}'", twins.size(), name), twins[1]});
    }
}

void check_scales(const Skeleton& bones, Findings& findings) {
    std::vector<int> zero;
    std::vector<int> mirrored;
    std::vector<int> uneven;
    for (int bone = 0; bone < std::ssize(bones); ++bone) {
        const glm::vec3& scale = bones[bone].rest.scale;
        const auto [least, most] = std::minmax({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
        if (least <= 1e-7F * most)
            zero.push_back(bone);
        else if (glm::sign(scale.x) * glm::sign(scale.y) * glm::sign(scale.z) < 0)
            mirrored.push_back(bone);
        if (least > 1e-7F * most && most > 1.01F * least)
            uneven.push_back(bone);
    }
    const auto report = [&](const char* code, const char* kind, const std::vector<int>& listed) {
        if (!listed.empty())
            findings.push_back(
                {code, std::format("the scale is {} on {}", kind, some_bones(bones, listed)), listed[0]});
    };
    report("zero-scale", "zero", zero);
    report("mirrored-scale", "mirrored", mirrored);
    report("non-uniform-scale", "non-uniform", uneven);
    if (!uneven.empty() && std::ranges::all_of(uneven, [&](int bone) { return bones[bone].subtree_end == bone + 1; }))
        findings.back().severity = Severity::Note; // there are no children to shear
}

void check_pivots(const Model& model, Findings& findings) {
    const Pose rest = rest_pose(model);
    std::vector<int> far;
    for (const Placement& placement : model.placements) {
        const Mesh& mesh = model.meshes[placement.mesh];
        const Bounds bounds =
            transformed(mesh.bounds, rest.world.bone_to_world[placement.bone] * placement.mesh_to_bone);
        const glm::vec3& pivot = rest.world.pivots[placement.bone];
        if (mesh.skin.joints.empty() &&
            glm::distance(pivot, glm::clamp(pivot, bounds.low, bounds.high)) > 2 * bounds.diagonal())
            far.push_back(placement.bone);
    }
    if (!far.empty())
        findings.push_back({"far-pivot",
                            std::format("the pivot is more than twice the mesh's size away from it on {}",
                                        some_bones(model.bones, far)),
                            far[0]});
}

void check_units(const Model& model, Findings& findings) {
    const double unit = model.source.meters_per_unit;
    const double meters = model.rest_bounds.diagonal() * unit;
    if (std::abs(unit - 1) > 1e-6 && std::abs(unit - 0.01) > 1e-6)
        findings.push_back({"odd-units", std::format("a unit is {:g} m, neither a metre nor a centimetre", unit)});
    else if (!model.placements.empty() && meters > 0 && (meters < 0.01 || meters > 1000))
        findings.push_back({"odd-units", std::format("by its own units the model is {:.3g} m across", meters)});
    if (model.source.up != UpAxis::PlusY)
        findings.push_back({"odd-up-axis", std::format("its up axis is {}, not +y", name_of(model.source.up))});
}

} // namespace

std::string some_bones(const Skeleton& bones, std::span<const int> listed) {
    constexpr size_t most_named = 6;
    std::string text = listed.size() == 1
                           ? "bone "
                           : counted(listed.size(), "bone") + (listed.size() > most_named ? ", such as " : ": ");
    for (size_t i = 0; i < std::min(listed.size(), most_named); ++i)
        text += std::format("{}'{}'", i == 0 ? "" : ", ", bones[listed[i]].name);
    return text;
}

void check_bones(const Model& model, const CheckOptions& options, Findings& findings) {
    if (model.bones.size() > options.max_bones)
        findings.push_back(
            {"too-many-bones",
             std::format("it has {}, and the limit is {}", counted(model.bones.size(), "bone"), options.max_bones),
             static_cast<int>(options.max_bones)});
    check_names(model.bones, findings);
    check_scales(model.bones, findings);
    check_pivots(model, findings);
    check_units(model, findings);
}

Review review(const Instance& instance, const CheckOptions& options) {
    Findings findings;
    for (const Warning& warning : instance.warnings())
        findings.push_back({warning.code, warning.message, warning.bone});
    check_bones(*instance.model, options, findings);
    check_bearing(instance, findings);
    check_skins(instance, findings);
    check_stray_weights(instance, findings);
    check_loops(instance, findings);
    std::vector<Gait> gaits = measure_gaits(instance);
    for (int clip = 0; clip < std::ssize(gaits); ++clip) {
        check_pops(instance, clip, findings);
        check_slides(instance, clip, gaits[clip], findings);
    }
    apply_options(options, findings);
    return {std::move(findings), std::move(gaits)};
}

std::vector<Finding> check(const Instance& instance, const CheckOptions& options) {
    return review(instance, options).findings;
}

} // namespace rigscope
