#include "render/batches.h"

#include "os/per_thread.h"
#include "pose/deform.h"
#include "render/skin_colors.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace rigscope {
namespace {

constexpr int record_size = 6;

/// Seven bits a channel above the three marks, which is all that a float holds exactly.
int color_bits(int bone) {
    const glm::ivec3 color = glm::ivec3(color_of_bone(bone)) / 2;
    return color.r << 3 | color.g << 10 | color.b << 17;
}

glm::vec4* write_record(glm::vec4* texels, const JointMotion& motion, const DrawItem& item, int bone, Shading shading) {
    const glm::mat4 rows = glm::transpose(motion.mesh_to_world);
    const int marks = (bone == item.selected_bone ? 1 : 0) + (bone == item.hovered_bone ? 2 : 0) +
                      (item.pose->concealed[bone] != 0 ? 4 : 0) + (shading == Shading::Bones ? color_bits(bone) : 0);
    const std::array<glm::vec4, record_size> record{rows[0],     rows[1],     rows[2],
                                                    motion.real, motion.dual, glm::vec4(motion.scale, marks)};
    return std::ranges::copy(record, texels).out;
}

bool are_drawn_alike(const DrawItem& a, const DrawItem& b) {
    return a.model == b.model && a.variant == b.variant;
}

bool mirrors(const glm::mat4& matrix) {
    return glm::determinant(glm::mat3(matrix)) < 0;
}

ptrdiff_t blended_part_count(const Batch& batch) {
    return std::ranges::count(batch.mesh().parts, AlphaMode::Blend,
                              [&](const MeshPart& part) { return batch.material_of(part).alpha_mode; });
}

Bounds morphed_bounds(const Mesh& mesh, std::span<const float> weights) {
    float reach = 0;
    for (size_t shape = 0; shape < weights.size(); ++shape)
        reach += std::abs(weights[shape]) * mesh.morph_targets[shape].reach;
    return {mesh.bounds.low - reach, mesh.bounds.high + reach};
}

/// A linear skin lies within the hull of its bounds as each joint would move them.
bool lies_outside(const glm::vec4& plane, const Bounds& bounds, const Deformation& deformation) {
    const auto outside = [&](const glm::mat4& mesh_to_world) {
        const glm::vec4 in_mesh = plane * mesh_to_world;
        const glm::vec3 normal(in_mesh);
        return glm::dot(normal, bounds.center()) + glm::dot(glm::abs(normal), bounds.high - bounds.low) / 2 +
                   in_mesh.w <
               0;
    };
    return outside(deformation.mesh_to_world) &&
           std::ranges::all_of(deformation.joints, outside, &JointMotion::mesh_to_world);
}

} // namespace

void Batcher::lay_out(const DrawList& list, size_t first_ghost) {
    batches_.clear();
    int order_size = 0;
    for (size_t first = 0, end = 0; first < items_.size(); first = end) {
        const SharedModel& model = items_[first]->model;
        const bool is_ghost = first >= first_ghost && first - first_ghost < list.ghosts.size();
        end = first + 1;
        while (end < first_ghost && are_drawn_alike(*items_[end], *items_[first]))
            ++end;
        const bool conceals =
            std::ranges::any_of(std::span(items_).subspan(first, end - first),
                                [](const DrawItem* item) { return std::ranges::count(item->pose->concealed, 1) > 0; });
        for (const Placement& placement : model->placements) {
            batches_.push_back({.model = &model,
                                .placement = &placement,
                                .first_item = first,
                                .item_count = end - first,
                                .order_start = order_size,
                                .partly_concealed = conceals,
                                .variant = items_[first]->variant,
                                .ghost = is_ghost ? &list.ghosts[first - first_ghost] : nullptr});
            order_size += static_cast<int>(end - first);
        }
    }
    size_t size = order_size;
    for (Batch& batch : batches_) {
        batch.motion_start = static_cast<int>(size);
        batch.motion_size =
            static_cast<int>(record_size * (1 + batch.mesh().skin.joints.size()) + batch.mesh().morph_targets.size());
        size += batch.item_count * batch.motion_size;
    }
    sightings_.resize(order_size);
    texels_.resize(size);
}

void Batcher::write_instance(const DrawList& list, const Batch& batch, size_t slot, Sighting& sighting) {
    const DrawItem& item = *items_[batch.first_item + slot];
    sighting = {.shown = item.pose->local.visible[batch.placement->bone] != 0, .slot = static_cast<int>(slot)};
    if (!sighting.shown)
        return;
    const Mesh& mesh = batch.mesh();
    auto& deformation = os::per_thread<Deformation, struct ForBatches>();
    compute_deformation(*item.model, *batch.placement, *item.pose, deformation);
    glm::vec4* next = &texels_[batch.motion_start + slot * batch.motion_size];
    next = write_record(next, {deformation.mesh_to_world}, item, batch.placement->bone, list.shading);
    for (size_t joint = 0; joint < mesh.skin.joints.size(); ++joint)
        next = write_record(next, deformation.joints[joint], item, mesh.skin.joints[joint].bone, list.shading);
    for (const float weight : deformation.target_weights)
        *next++ = glm::vec4(weight);

    sighting.mirrored = mirrors(deformation.mesh_to_world) ||
                        std::ranges::any_of(deformation.joints, mirrors, &JointMotion::mesh_to_world);

    Vertex middle = mesh.vertices[0]; // moves as the first vertex does, which is enough for sorting
    middle.position = mesh.bounds.center();
    const float depth = -transform_point(list.world_to_view, deform(mesh, deformation, middle)).z;
    sighting.depth = std::isfinite(depth) ? depth : 0;
    const bool stays_in_bounds = mesh.skin.dual_quaternion_share.empty();
    const Bounds bounds = morphed_bounds(mesh, deformation.target_weights);
    sighting.in_view = !stays_in_bounds || std::ranges::none_of(planes_, [&](const glm::vec4& plane) {
        return lies_outside(plane, bounds, deformation);
    });
}

void Batcher::put_in_order(Batch& batch, std::span<Sighting> sightings) {
    std::ranges::sort(sightings, std::greater(),
                      [](const Sighting& one) { return std::tuple(one.shown, one.in_view, one.depth, one.slot); });
    batch.shown = static_cast<int>(std::ranges::count(sightings, true, &Sighting::shown));
    batch.in_view = static_cast<int>(std::ranges::count(sightings, true, &Sighting::in_view));
    batch.depth = sightings[0].depth;
    batch.partly_mirrored = std::ranges::any_of(sightings, &Sighting::mirrored);
    for (size_t i = 0; i < sightings.size(); ++i)
        texels_[batch.order_start + i] = glm::vec4(static_cast<float>(sightings[i].slot));
}

void Batcher::find_blended_runs() {
    blended_runs_.clear();
    for (const Batch* batch : near_to_far_) {
        const int count = blended_part_count(*batch) > 0 ? batch->in_view : 0;
        for (int place = 0; place < count; ++place)
            blended_runs_.push_back({batch, place, 1});
    }
    std::ranges::sort(blended_runs_, {}, [&](const BatchRun& run) {
        const int place = run.batch->order_start + run.first;
        return std::pair(-sightings_[place].depth, place);
    });

    size_t kept = 0;
    for (const BatchRun& run : blended_runs_) {
        if (kept > 0 && blended_runs_[kept - 1].batch == run.batch && blended_part_count(*run.batch) == 1)
            ++blended_runs_[kept - 1].count;
        else
            blended_runs_[kept++] = run;
    }
    blended_runs_.resize(kept);
}

void Batcher::fill(const DrawList& list, const DrawItem* terrain) {
    // Grouped by model, in the order that the models first appear, so that a picture does not depend on addresses.
    items_.clear();
    for (const DrawItem& item : list.items)
        items_.push_back(&item);
    for (auto first = items_.begin(); first != items_.end();) {
        const DrawItem& leader = **first;
        first =
            std::partition(first, items_.end(), [&](const DrawItem* item) { return are_drawn_alike(*item, leader); });
    }
    ghost_items_.clear();
    for (const Ghost& ghost : list.ghosts)
        ghost_items_.push_back({ghost.model, &ghost.pose});
    for (const DrawItem& item : ghost_items_)
        items_.push_back(&item);
    if (terrain != nullptr)
        items_.push_back(terrain);
    lay_out(list, list.items.size());

    const glm::mat4 rows = glm::transpose(list.view_to_clip * list.world_to_view);
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
               rows[3] - rows[1], rows[3] + rows[2], rows[3] - rows[2]};
    const auto write_range = [&](const tbb::blocked_range<int>& range) {
        auto batch = std::ranges::upper_bound(batches_, range.begin(), {}, &Batch::order_start) - 1;
        for (int i = range.begin(); i < range.end(); ++i) {
            batch += i == batch->order_start + static_cast<int>(batch->item_count) ? 1 : 0;
            write_instance(list, *batch, i - batch->order_start, sightings_[i]);
        }
    };
    constexpr int worth_a_thread = 128;
    if (const tbb::blocked_range<int> all(0, static_cast<int>(sightings_.size()), worth_a_thread); all.is_divisible())
        tbb::parallel_for(all, write_range);
    else if (!all.empty())
        write_range(all);
    for (Batch& batch : batches_)
        put_in_order(batch, std::span(sightings_).subspan(batch.order_start, batch.item_count));

    near_to_far_.clear();
    for (const Batch& batch : batches().first(batches_.size() - (terrain != nullptr ? 1 : 0))) {
        if (batch.ghost == nullptr)
            near_to_far_.push_back(&batch);
    }
    std::ranges::sort(near_to_far_, {}, [](const Batch* batch) { return std::pair(batch->depth, batch->order_start); });
    find_blended_runs();
}

} // namespace rigscope
