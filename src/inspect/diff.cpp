#include "inspect/diff.h"

#include "base/text.h"
#include "inspect/clip_poses.h"
#include "inspect/material_diff.h"
#include "inspect/same_bones.h"
#include "scene/lookup.h"
#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

std::string describe_offset(const glm::mat4& a, const glm::mat4& b) {
    const BoneTransform was = decompose(a);
    const BoneTransform is = decompose(b);
    const bool is_resized = glm::distance(was.scale, is.scale) > 1e-4F * glm::length(was.scale);
    return std::format("off by {:.4g} units and {:.2f}°{}", glm::distance(was.translation, is.translation),
                       glm::degrees(radians_between(was.rotation, is.rotation)),
                       is_resized ? ", and has another scale" : "");
}

constexpr float rounding_share = 1e-4F; ///< of the model's size

class Differ {
public:
    Differ(const Instance& before, const Instance& after)
        : before_(before), after_(after), old_(*before.model), new_(*after.model),
          size_(std::max(old_.rest_bounds.diagonal(), new_.rest_bounds.diagonal())),
          twin_(same_bones(old_.bones, new_.bones)), paired_(new_.bones.size(), false) {
        for (const int twin : twin_) {
            if (twin != none)
                paired_[twin] = true;
        }
        if (size_ == 0)
            size_ = 1;
    }

    std::vector<Difference> run() && {
        if (axes_text(old_.source) != axes_text(new_.source) ||
            std::abs(old_.source.meters_per_unit / new_.source.meters_per_unit - 1) > 1e-5)
            add("axes", std::format("{} at {:g} m a unit became {} at {:g} m", axes_text(old_.source),
                                    old_.source.meters_per_unit, axes_text(new_.source), new_.source.meters_per_unit));
        compare_hierarchy();
        compare_rest();
        compare_meshes();
        compare_textures();
        compare_clips();
        return std::move(differences_);
    }

private:
    void add(std::string kind, std::string message, std::string bone = "") {
        differences_.push_back({std::move(kind), std::move(message), std::move(bone)});
    }

    int twin_of(int bone) const { return bone == none ? none : twin_[bone]; }
    bool keeps_parent(int bone) const {
        const int parent = old_.bones[bone].parent;
        return twin_of(parent) == new_.bones[twin_[bone]].parent && (parent == none || twin_[parent] != none);
    }

    void compare_hierarchy() {
        const auto parent_name = [](const Model& model, int bone) {
            return model.bones[bone].parent == none ? "the top"
                                                    : std::format("'{}'", model.bones[model.bones[bone].parent].name);
        };
        for (int bone = 0; bone < std::ssize(new_.bones); ++bone) {
            if (!paired_[bone])
                add("bone-added",
                    std::format("bone '{}' was added under {}, at index {}", new_.bones[bone].name,
                                parent_name(new_, bone), bone),
                    new_.bones[bone].name);
        }
        for (int bone = 0; bone < std::ssize(old_.bones); ++bone) {
            const std::string& name = old_.bones[bone].name;
            if (twin_[bone] == none)
                add("bone-removed", std::format("bone '{}' was removed", name), name);
            else if (!keeps_parent(bone))
                add("bone-reparented",
                    std::format("bone '{}' moved from {} to {}", name, parent_name(old_, bone),
                                parent_name(new_, twin_[bone])),
                    name);
        }
        for (int bone = 0; bone < std::ssize(old_.bones); ++bone) {
            if (twin_[bone] != none && twin_[bone] != bone)
                add("bone-reindexed",
                    std::format("bone '{}' went from index {} to {}", old_.bones[bone].name, bone, twin_[bone]),
                    old_.bones[bone].name);
        }
    }

    /// Each bone under its new parent, so that one change is not repeated for all below it.
    void compare_rest() {
        const Pose after = rest_pose(new_);
        for (int bone = 0; bone < std::ssize(old_.bones); ++bone) {
            if (twin_[bone] == none)
                continue;
            const Bone& was = old_.bones[bone];
            const Bone& is = new_.bones[twin_[bone]];
            const glm::mat4 above = is.parent == none ? glm::mat4(1) : after.world.bone_to_world[is.parent];
            const float moved = glm::length(glm::mat3(above) * (is.rest.translation - was.rest.translation));
            if (std::max(moved, bone_distance(above * to_matrix(was.rest), above * to_matrix(is.rest), size_)) >
                rounding_share * size_)
                add("rest-pose",
                    std::format(
                        "bone '{}' rests differently: moved {:.4g} units, turned {:.2f}°, scale changed by {:.4g}",
                        was.name, moved, glm::degrees(radians_between(was.rest.rotation, is.rest.rotation)),
                        glm::distance(was.rest.scale, is.rest.scale)),
                    was.name);
            if (was.visible != is.visible)
                add("rest-pose", std::format("bone '{}' is now {}", was.name, is.visible ? "shown" : "hidden"),
                    was.name);
        }
    }

    /// A material's numbers and maps depend on which textures were found, so they count only if all were.
    std::string materials_change(const Placement& before, const Placement& after) const {
        constexpr const char* changed = "has other materials or textures";
        const bool all_found =
            std::ranges::all_of(old_.textures, &Texture::found) && std::ranges::all_of(new_.textures, &Texture::found);
        const std::vector<MeshPart>& old_parts = old_.meshes[before.mesh].parts;
        const std::vector<MeshPart>& new_parts = new_.meshes[after.mesh].parts;
        if (old_parts.size() != new_parts.size())
            return changed;
        for (size_t part = 0; part < old_parts.size(); ++part) {
            const Material& was = old_.materials[before.materials[old_parts[part].material_slot]];
            const Material& is = new_.materials[after.materials[new_parts[part].material_slot]];
            if (was.name != is.name)
                return changed;
            if (const std::string change = all_found ? material_change(old_, was, new_, is) : ""; !change.empty())
                return std::format("{}: the {} of '{}'", changed, change, was.name);
        }
        return "";
    }

    bool same_weights(const Mesh& was, uint32_t old_point, const Mesh& is, uint32_t new_point) const {
        std::map<int, float> change;
        for (const Influence& influence : was.skin.influences.of(old_point))
            change[twin_[was.skin.joints[influence.joint].bone]] -= influence.weight;
        for (const Influence& influence : is.skin.influences.of(new_point))
            change[is.skin.joints[influence.joint].bone] += influence.weight;
        return std::ranges::all_of(change, [](const auto& entry) { return std::abs(entry.second) < 1e-3F; });
    }

    /// By morph target, for one point.
    std::map<uint32_t, glm::vec3> offset_changes(const Placement& before, uint32_t old_point, const Placement& after,
                                                 uint32_t new_point) const {
        std::map<uint32_t, glm::vec3> changes;
        for (const MorphDelta& delta : old_.meshes[before.mesh].morph_deltas.of(old_point))
            changes.try_emplace(delta.target, 0.0F).first->second -= glm::mat3(before.mesh_to_bone) * delta.position;
        for (const MorphDelta& delta : new_.meshes[after.mesh].morph_deltas.of(new_point))
            changes.try_emplace(delta.target, 0.0F).first->second += glm::mat3(after.mesh_to_bone) * delta.position;
        return changes;
    }

    /// Empty if nothing changed.
    std::string mesh_change(const Placement& before, const Placement& after) const {
        const Mesh& was = old_.meshes[before.mesh];
        const Mesh& is = new_.meshes[after.mesh];
        if (was.indices.size() != is.indices.size())
            return std::format("has {} in place of {}", counted(is.triangle_count(), "triangle"), was.triangle_count());
        // By authored point, since rounding can change which way a polygon is cut into triangles.
        const auto summary = [](const Mesh& mesh, const Placement& placement) {
            std::map<uint32_t, std::pair<glm::vec3, Bounds>> points; // the position, and the range of the UVs
            for (const Vertex& vertex : mesh.vertices) {
                points[vertex.point].first = transform_point(placement.mesh_to_bone, vertex.position);
                points[vertex.point].second.include(glm::vec3(vertex.uv, 0));
            }
            return points;
        };
        const auto old_points = summary(was, before);
        const auto new_points = summary(is, after);
        if (old_points.size() != new_points.size())
            return std::format("has {} in place of {}", counted(new_points.size(), "vertex", "vertices"),
                               old_points.size());
        float moved = 0;
        float slid = 0;
        bool weights = true;
        for (auto a = old_points.begin(), b = new_points.begin(); a != old_points.end(); ++a, ++b) {
            moved = std::max(moved, glm::distance(a->second.first, b->second.first));
            slid = std::max(slid, glm::distance(a->second.second.center(), b->second.second.center()));
            weights = weights && same_weights(was, a->first, is, b->first);
        }
        const float tolerance = rounding_share * transformed(was.bounds, before.mesh_to_bone).diagonal();
        if (moved > tolerance)
            return std::format("has vertices that moved by up to {:.4g} units", moved);
        if (!weights || slid > 1e-3F)
            return weights ? "has other UVs" : "has other skin weights";
        if (was.morph_targets.size() != is.morph_targets.size())
            return std::format("has {} in place of {}", counted(is.morph_targets.size(), "morph target"),
                               was.morph_targets.size());
        for (auto a = old_points.begin(), b = new_points.begin(); a != old_points.end(); ++a, ++b) {
            for (const auto& [shape, change] : offset_changes(before, a->first, after, b->first)) {
                if (glm::length(change) > tolerance)
                    return std::format("has other offsets in morph '{}'",
                                       old_.morphs[was.morph_targets[shape].channel].name);
            }
        }
        return materials_change(before, after);
    }

    void compare_meshes() {
        std::multimap<int, const Placement*> unpaired;
        for (const Placement& placement : new_.placements)
            unpaired.emplace(placement.bone, &placement);
        for (const Placement& placement : old_.placements) {
            const std::string& name = old_.bones[placement.bone].name;
            const auto twin = unpaired.lower_bound(twin_[placement.bone]);
            if (twin == unpaired.end() || twin->first != twin_[placement.bone])
                add("mesh-removed", std::format("the mesh on '{}' was removed", name), name);
            else if (const std::string change = mesh_change(placement, *unpaired.extract(twin).mapped());
                     !change.empty())
                add("mesh-changed", std::format("the mesh on '{}' {}", name, change), name);
        }
        for (const auto& entry : unpaired)
            add("mesh-added", std::format("a mesh was added on '{}'", new_.bones[entry.first].name),
                new_.bones[entry.first].name);
    }

    void compare_textures() {
        std::map<std::string, int> holders; // 1 for the old model, 2 for the new
        for (const Texture& texture : old_.textures)
            holders[texture_file_name(texture)] |= 1;
        for (const Texture& texture : new_.textures)
            holders[texture_file_name(texture)] |= 2;
        for (const auto& [name, holder] : holders) {
            if (holder != 3)
                add(holder == 1 ? "texture-removed" : "texture-added",
                    std::format("texture '{}' is {}", name, holder == 1 ? "no longer used" : "now used"));
        }
    }

    /// Beyond what the rest poses explain.
    bool shows_differently(int bone, const Pose& was, const Pose& is) const {
        if (twin_[bone] == none)
            return false;
        const bool showed = was.local.visible[bone] != 0;
        const bool shows = is.local.visible[twin_[bone]] != 0;
        return showed != shows && (showed != old_.bones[bone].visible || shows != new_.bones[twin_[bone]].visible);
    }

    void compare_motion(int old_clip, int new_clip) {
        constexpr double most_samples = 4000;
        const Clip& clip = *after_.library->clips[new_clip].clip;
        const double duration =
            std::min(clip.duration_seconds, before_.library->clips[old_clip].clip->duration_seconds);
        const double stride =
            std::max(std::ceil(2 * duration * clip.frame_rate / most_samples), 1.0) / 2 / clip.frame_rate;
        const std::vector<std::string> old_morphs = morph_names(old_);
        const bool same_morphs = old_morphs == morph_names(new_);
        Difference largest{"motion"};
        float largest_distance = 3 * rounding_share * size_;
        Pose was;
        Pose is;
        for (int sample = 0; sample * stride < duration + stride; ++sample) {
            const double time = std::min(sample * stride, duration);
            pose_clip(before_, {old_clip}, time, was);
            pose_clip(after_, {new_clip}, time, is);
            const auto offer = [&](float distance, const std::string& name, const auto& describe) {
                if (!(distance > largest_distance * 1.0001F))
                    return;
                largest_distance = distance;
                const double frame = std::round(clip.frame_at(time) * 100) / 100;
                largest = {"motion",
                           std::format("clip '{}' moves differently, most of all at frame {:g}: {}", clip.name, frame,
                                       describe()),
                           name, frame};
            };
            for (int bone = 0; bone < std::ssize(old_.bones); ++bone) {
                const glm::mat4& a = was.world.bone_to_world[bone];
                const glm::mat4& b = twin_[bone] == none ? a : is.world.bone_to_world[twin_[bone]];
                offer(bone_distance(a, b, 0.25F * size_), old_.bones[bone].name,
                      [&] { return std::format("bone '{}' is {}", old_.bones[bone].name, describe_offset(a, b)); });
                // Visibility jumps at whole frames, where rounding would decide.
                if ((sample % 2 == 1 || time == duration) && shows_differently(bone, was, is))
                    offer(size_, old_.bones[bone].name, [&] {
                        return std::format("bone '{}' is now {}", old_.bones[bone].name,
                                           was.local.visible[bone] != 0 ? "hidden" : "shown");
                    });
            }
            for (size_t morph = 0; same_morphs && morph < old_morphs.size(); ++morph) {
                const float change = std::abs(was.local.morph_weights[morph] - is.local.morph_weights[morph]);
                offer(0.1F * size_ * change, "",
                      [&] { return std::format("morph '{}' is off by {:.3g}", old_morphs[morph], change); });
            }
        }
        if (largest.frame)
            differences_.push_back(largest);
    }

    void compare_clips() {
        const std::vector<std::string> old_names = clip_names(*before_.library);
        const std::vector<std::string> new_names = clip_names(*after_.library);
        for (int index = 0; index < std::ssize(new_names); ++index) {
            if (index_with_key(old_names, key_of_index(new_names, index)) == none)
                add("clip-added", std::format("clip '{}' was added", new_names[index]));
        }
        for (int index = 0; index < std::ssize(old_names); ++index) {
            const int twin = index_with_key(new_names, key_of_index(old_names, index));
            if (twin == none) {
                add("clip-removed", std::format("clip '{}' was removed", old_names[index]));
                continue;
            }
            const auto range_of = [](const Clip& clip) {
                return std::format("frames {:.5g} to {:.5g} at {:.5g} a second", clip.first_frame, clip.last_frame(),
                                   clip.frame_rate);
            };
            const std::string was = range_of(*before_.library->clips[index].clip);
            if (const std::string is = range_of(*after_.library->clips[twin].clip); was != is)
                add("clip-changed", std::format("clip '{}' went from {} to {}", old_names[index], was, is));
            compare_motion(index, twin);
        }
    }

    const Instance& before_;
    const Instance& after_;
    const Model& old_;
    const Model& new_;
    float size_;
    std::vector<int> twin_;    ///< for each old bone
    std::vector<bool> paired_; ///< for each new bone
    std::vector<Difference> differences_;
};

} // namespace

std::vector<Difference> diff(const Instance& before, const Instance& after) {
    return Differ(before, after).run();
}

} // namespace rigscope
