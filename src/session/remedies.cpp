#include "session/remedies.h"

#include "base/text.h"
#include "document/names.h"
#include "fixes/pivot.h"
#include "fixes/remove.h"
#include "inspect/lying_down.h"
#include "pose/deform.h"

#include <algorithm>

namespace rigscope {
namespace {

/// A size that is off by so much is nearly always centimetres taken for metres, or the other way round.
Remedy remedy_for_units(const Model& model) {
    const double unit = model.source.meters_per_unit;
    if (std::abs(unit - 1) > 1e-6 && std::abs(unit - 0.01) > 1e-6)
        return {"Use metres as units", {"metres"}};
    const double factor = model.rest_bounds.diagonal() * unit > 1 ? 0.01 : 100;
    return {std::format("Scale by {:g}", factor), call_of("scale", factor)};
}

std::optional<Remedy> remedy_for_pivot(const Model& model, int bone) {
    const Pose rest = rest_pose(model);
    Bounds bounds;
    for (const Placement& placement : model.placements) {
        if (placement.bone == bone)
            bounds.include(transformed(model.meshes[placement.mesh].bounds,
                                       rest.world.bone_to_world[bone] * placement.mesh_to_bone));
    }
    if (bounds.empty() || !can_move_pivot(model, bone))
        return std::nullopt;
    return Remedy{std::format("Centre the pivot of {}", printable(model.bones[bone].name)),
                  call_of("pivot", assignment(word_for_bone(model.bones, bone), bounds.center()))};
}

std::optional<Remedy> remedy_for_bone_count(const Model& model) {
    const std::vector<bool> needed = needed_bones(model, std::vector<bool>(model.bones.size(), false));
    if (std::count(needed.begin(), needed.end(), true) % std::ssize(needed) == 0) // all, or none
        return std::nullopt;
    return Remedy{"Remove unused bones", {"remove-unused-bones"}};
}

} // namespace

std::optional<Remedy> remedy_for(const Finding& finding, const Instance& instance) {
    const Model& model = *instance.model;
    const std::string& code = finding.code;
    if (const std::optional<Bearing> bearing = code == "lying-down" ? bearing_if_lying_down(instance) : std::nullopt)
        return Remedy{"Stand it up", call_of("up", name_of(bearing->up), name_of(bearing->front))};
    if (code == "odd-up-axis" && !bearing_if_lying_down(instance))
        return Remedy{"Make +y up", call_of("up", name_of(model.source.up))};
    if (code == "odd-units")
        return remedy_for_units(model);
    if (code == "duplicate-bone-name")
        return Remedy{"Number the twins", {"number-twins"}};
    if (code == "too-many-influences")
        return Remedy{"Keep four weights", {"four-weights"}};
    if (code == "weights-not-normalized")
        return Remedy{"Normalise, and keep four weights", {"four-weights"}};
    if (code == "far-pivot")
        return remedy_for_pivot(model, finding.bone);
    if (code == "too-many-bones")
        return remedy_for_bone_count(model);
    if (code == "texture-missing")
        return Remedy{"Locate the textures…", {"texture-dir"}};
    return std::nullopt;
}

} // namespace rigscope
