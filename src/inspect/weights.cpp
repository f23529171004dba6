#include "inspect/weights.h"

#include "base/text.h"
#include "scene/lookup.h"

#include <algorithm>

namespace rigscope {

std::vector<BoneWeight> weights_of_vertex(const Model& model, const Placement& placement, uint32_t vertex) {
    const Skin& skin = model.meshes[placement.mesh].skin;
    std::vector<BoneWeight> weights;
    for (const Influence& influence : skin.influences.of(model.meshes[placement.mesh].vertices[vertex].point)) {
        const int bone = skin.joints[influence.joint].bone; // a skin may list a bone twice
        if (const auto known = std::ranges::find(weights, bone, &BoneWeight::bone); known != weights.end())
            known->weight += influence.weight;
        else
            weights.push_back({bone, influence.weight});
    }
    if (weights.empty())
        weights.push_back({placement.bone, 1});
    std::ranges::stable_sort(weights, std::greater(), &BoneWeight::weight);
    return weights;
}

std::string percent_text(float weight) {
    const float percent = 100 * weight;
    if (percent > 0 && percent < 0.01F)
        return "<0.01%";
    const bool is_near_an_end = (percent > 0 && percent < 1) || (percent > 99 && percent < 99.995F);
    return std::format("{:.{}f}%", percent, is_near_an_end ? 2 : 0);
}

std::vector<std::string> placement_names(const Model& model) {
    std::vector<std::string> names;
    names.reserve(model.placements.size());
    for (const Placement& placement : model.placements)
        names.push_back(model.bones[placement.bone].name);
    return names;
}

std::string title_of_vertex(const Model& model, int placement, uint32_t vertex) {
    return std::format("Vertex {} of {}", vertex, printable(key_of_index(placement_names(model), placement)));
}

std::string describe_vertex(const Model& model, int placement, uint32_t vertex) {
    std::string text = title_of_vertex(model, placement, vertex);
    const char* separator = ": ";
    for (const auto& [bone, weight] : weights_of_vertex(model, model.placements[placement], vertex))
        text += std::format("{}{} {}", std::exchange(separator, ", "), printable(model.bones[bone].name),
                            percent_text(weight));
    return text;
}

BoneShare share_of_bone(const Model& model, int bone) {
    BoneShare share;
    for (const Placement& placement : model.placements) {
        const Mesh& mesh = model.meshes[placement.mesh];
        for (uint32_t point = 0; point < mesh.point_count; ++point) {
            float weight = mesh.skin.influences.of(point).empty() && placement.bone == bone ? 1 : 0;
            for (const Influence& influence : mesh.skin.influences.of(point))
                weight += mesh.skin.joints[influence.joint].bone == bone ? influence.weight : 0;
            share = {share.points + (weight > 0 ? 1 : 0), std::max(share.largest_weight, weight)};
        }
    }
    return share;
}

std::array<size_t, 6> count_influences(const Model& model) {
    std::array<size_t, 6> counts{};
    for (const Placement& placement : model.placements) {
        const Mesh& mesh = model.meshes[placement.mesh];
        for (uint32_t point = 0; point < mesh.point_count; ++point)
            ++counts.at(std::min(mesh.skin.influences.of(point).size(), counts.size() - 1));
    }
    return counts;
}

} // namespace rigscope
