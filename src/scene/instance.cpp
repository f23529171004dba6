#include "scene/instance.h"

#include "base/files.h"

#include <algorithm>
#include <cmath>

namespace rigscope {

BoneEdit Instance::edit_of(int bone) const {
    const auto found = setup.edits.find(bone);
    return found == setup.edits.end() ? BoneEdit{} : found->second;
}

std::vector<Warning> Instance::warnings() const {
    std::vector<Warning> all = model->warnings;
    all.insert(all.end(), library->warnings.begin(), library->warnings.end());
    return all;
}

void Instance::set_edit(int bone, BoneEdit edit) {
    for (const Pin& pin : setup.pins) {
        float& degrees = edit.in(pin.space).turn_degrees[pin.axis];
        if (pin.bone == bone)
            degrees = std::clamp(degrees, pin.low_degrees, pin.high_degrees);
    }
    // Posing enforces the limit. This keeps a held key from winding the edit up beyond it.
    if (const auto found = setup.drivers.limits.find(bone); found != setup.drivers.limits.end()) {
        const auto [low, high] = found->second;
        const bool animated = clip() != nullptr && library->clips[setup.program.clip].own_bones[bone] != 0;
        glm::vec3& degrees = edit.in(Space::Local).turn_degrees;
        degrees = animated ? glm::clamp(degrees, low - high, high - low) : glm::clamp(degrees, low, high);
    }
    if (edit == BoneEdit{})
        setup.edits.erase(bone);
    else
        setup.edits[bone] = edit;
}

Instance make_instance(const ModelFile& file, const SharedModel& model, SharedLibrary library) {
    return {file,
            model,
            library ? std::move(library) : make_library(model),
            {.name = shown(file.path.filename()), .drives = default_bindings(*model)}};
}

glm::mat4 placement_matrix(const Instance& instance) {
    BoneTransform placement = instance.setup.placement;
    placement.scale *= handedness_scale(instance.model->source);
    return to_matrix(placement);
}

BoneTransform placement_for(const Instance& instance, const glm::mat4& matrix) {
    return decompose(matrix * to_matrix({.scale = handedness_scale(instance.model->source)}));
}

int variant_of(const Instance& instance) {
    const std::vector<std::string>& variants = instance.model->variants;
    const auto found = std::ranges::find(variants, instance.setup.variant);
    return found == variants.end() ? none : static_cast<int>(found - variants.begin());
}

void drive(Instance& instance, KeyPair keys, int selected_bone, double held_seconds) {
    DriveBinding binding = instance.setup.drives.at(static_cast<size_t>(keys));
    if (binding.bone == none && selected_bone != none)
        binding = natural_binding(*instance.model, selected_bone, keys);
    if (binding.bone == none)
        return;
    BoneEdit edit = instance.edit_of(binding.bone);
    float& degrees = edit.in(Space::Local).turn_degrees[binding.axis];
    const double turned = (binding.reversed ? -1 : 1) * held_seconds * drive_degrees_per_second;
    degrees = static_cast<float>(std::remainder(degrees + turned, 360.0));
    instance.set_edit(binding.bone, edit);
}

} // namespace rigscope
