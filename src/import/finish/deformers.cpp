#include "import/finish/deformers.h"

#include "import/finish/normals.h"
#include "import/finish/per_point.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rigscope {
namespace {

void normalize_weights(Skin& skin) {
    constexpr double rounding = 0.01;
    PerPoint<Influence>& influences = skin.influences;
    for (size_t point = 0; point + 1 < influences.starts.size(); ++point) {
        const std::span own(influences.items.begin() + influences.starts[point],
                            influences.items.begin() + influences.starts[point + 1]);
        std::ranges::sort(own, [](const Influence& a, const Influence& b) {
            return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
        });
        double sum = 0;
        for (const Influence& influence : own)
            sum += influence.weight;
        if (!own.empty() && std::abs(sum - 1) > rounding) {
            ++skin.unnormalized_points;
            if (std::abs(sum - 1) > std::abs(skin.worst_weight_sum - 1))
                skin.worst_weight_sum = static_cast<float>(std::min<double>(sum, std::numeric_limits<float>::max()));
        }
        for (Influence& influence : own)
            influence.weight = static_cast<float>(influence.weight / sum);
    }
}

/// Keeps the deltas that are valid and move something. Returns how many were invalid.
size_t prune_shape(DraftShape& shape, size_t point_count) {
    const bool has_normals = shape.normal_deltas.size() == shape.points.size() &&
                             std::ranges::any_of(shape.normal_deltas, [](auto v) { return v != glm::vec3(0); });
    const bool has_tangents = shape.tangent_deltas.size() == shape.points.size();
    DraftShape kept{shape.morph_target};
    size_t invalid = 0;
    for (size_t i = 0; i < shape.points.size(); ++i) {
        const glm::vec3 normal =
            has_normals && is_finite(shape.normal_deltas[i]) ? shape.normal_deltas[i] : glm::vec3(0);
        const glm::vec3 tangent =
            has_tangents && is_finite(shape.tangent_deltas[i]) ? shape.tangent_deltas[i] : glm::vec3(0);
        if (shape.points[i] >= point_count || i >= shape.position_deltas.size() ||
            !is_finite(shape.position_deltas[i])) {
            ++invalid;
        } else if (shape.position_deltas[i] != glm::vec3(0) || normal != glm::vec3(0) || tangent != glm::vec3(0)) {
            kept.points.push_back(shape.points[i]);
            kept.position_deltas.push_back(shape.position_deltas[i]);
            if (has_normals)
                kept.normal_deltas.push_back(normal);
            if (has_tangents)
                kept.tangent_deltas.push_back(tangent);
        }
    }
    for (const glm::vec3& delta : kept.position_deltas)
        kept.morph_target.reach = std::max(kept.morph_target.reach, glm::length(delta));
    kept.morph_target.reach = std::min(kept.morph_target.reach, std::numeric_limits<float>::max());
    if (!std::isfinite(kept.morph_target.full_at) || kept.morph_target.full_at == 0)
        kept.morph_target.full_at = 1;
    shape = std::move(kept);
    return invalid;
}

/// In the order of the mesh's morph deltas.
std::vector<glm::vec3> tangent_deltas_by_point(std::span<const DraftShape> shapes, size_t point_count) {
    const auto each_delta = [&](const auto& add) {
        for (const DraftShape& shape : shapes) {
            for (size_t i = 0; i < shape.points.size(); ++i)
                add(shape.points[i], shape.tangent_deltas.empty() ? glm::vec3(0) : shape.tangent_deltas[i]);
        }
    };
    return group_by_point<glm::vec3>(point_count, each_delta).items;
}

} // namespace

size_t finish_skin(const DraftMesh& draft, Mesh& mesh) {
    if (draft.clusters.empty())
        return 0;
    size_t invalid = 0;
    mesh.skin.influences = group_by_point<Influence>(mesh.point_count, [&](const auto& add) {
        invalid = 0;
        for (uint32_t joint = 0; joint < draft.clusters.size(); ++joint) {
            const DraftCluster& cluster = draft.clusters[joint];
            const bool usable = is_finite(cluster.joint.mesh_to_bone);
            for (size_t i = 0; i < cluster.points.size(); ++i) {
                if (!usable || cluster.points[i] >= mesh.point_count || i >= cluster.weights.size() ||
                    !std::isfinite(cluster.weights[i]))
                    ++invalid;
                else if (cluster.weights[i] > 0)
                    add(cluster.points[i], Influence{joint, cluster.weights[i]});
            }
        }
    });
    normalize_weights(mesh.skin);
    for (const DraftCluster& cluster : draft.clusters)
        mesh.skin.joints.push_back(is_finite(cluster.joint.mesh_to_bone) ? cluster.joint : Joint{cluster.joint.bone});

    if (std::ranges::any_of(draft.dual_quaternion_share, [](float share) { return share > 0; })) {
        for (const float share : draft.dual_quaternion_share)
            mesh.skin.dual_quaternion_share.push_back(share > 0 ? std::min(share, 1.0F) : 0);
        mesh.skin.dual_quaternion_share.resize(mesh.point_count);
    }
    return invalid;
}

size_t finish_morphs(DraftMesh& draft, Mesh& mesh) {
    if (draft.shapes.empty())
        return 0;
    size_t invalid = 0;
    for (DraftShape& shape : draft.shapes)
        invalid += prune_shape(shape, mesh.point_count);
    std::ranges::stable_sort(draft.shapes, {}, [](const DraftShape& shape) {
        return std::pair(shape.morph_target.channel, shape.morph_target.full_at);
    });
    if (draft.is_literal && !draft.normals.values.empty()) {
        for (DraftShape& shape : draft.shapes)
            shape.normal_deltas.resize(shape.points.size(), glm::vec3(0));
    }
    compute_normal_deltas(mesh, draft.points, draft.shapes);

    for (const DraftShape& shape : draft.shapes)
        mesh.morph_targets.push_back(shape.morph_target);
    mesh.morph_deltas = group_by_point<MorphDelta>(mesh.point_count, [&](const auto& add) {
        for (uint32_t index = 0; index < draft.shapes.size(); ++index) {
            const DraftShape& shape = draft.shapes[index];
            for (size_t i = 0; i < shape.points.size(); ++i)
                add(shape.points[i], MorphDelta{shape.position_deltas[i], index, shape.normal_deltas[i]});
        }
    });
    if (std::ranges::any_of(draft.shapes, [](const DraftShape& shape) { return !shape.tangent_deltas.empty(); }))
        mesh.morph_tangents = tangent_deltas_by_point(draft.shapes, mesh.point_count);
    return invalid;
}

} // namespace rigscope
