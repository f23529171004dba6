#include "model/validate.h"

#include "base/encoding.h"
#include "model/angle_curves.h"
#include "model/index.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rigscope {
namespace {

/// Unwinds to `validate`, and gains the name of each place that it passes on the way.
struct BrokenPromise {
    std::string message;
};

template <typename... Args>
void require(bool promise, std::format_string<Args...> complaint, Args&&... args) {
    if (!promise)
        throw BrokenPromise{std::format(complaint, std::forward<Args>(args)...)};
}

void require_index(const char* noun, int64_t index, size_t count) {
    require(index >= 0 && index < static_cast<int64_t>(count), "it refers to {} {}, of {}", noun, index, count);
}

void require_index_or_none(const char* noun, int index, size_t count) {
    if (index != none)
        require_index(noun, index, count);
}

void require_finite(const char* member, double number) {
    require(std::isfinite(number), "its {} is not finite", member);
}

template <typename VectorOrMatrix>
void require_finite(const char* member, const VectorOrMatrix& numbers)
    requires std::is_class_v<VectorOrMatrix>
{
    require(is_finite(numbers), "its {} is not finite", member);
}

void require_positive(const char* member, double number) {
    require(std::isfinite(number) && number > 0, "its {} is {}, and must be more than 0", member, number);
}

void require_not_negative(const char* member, double number) {
    require(std::isfinite(number) && number >= 0, "its {} is {}, and must be 0 or more", member, number);
}

/// The enumerators count from 0 up to `last`.
template <typename Enum>
void require_known(const char* member, Enum value, Enum last) {
    require(value <= last, "its {} has the unknown value {}", member, static_cast<int>(value));
}

void require_utf8(const char* member, std::string_view text) {
    require(is_utf8(text), "its {} is not UTF-8", member);
}

/// Calls `check(index)` for each of `count` places.
template <typename Check>
void check_places(const char* noun, size_t count, const Check& check) {
    for (size_t index = 0; index < count; ++index) {
        try {
            check(index);
        } catch (const BrokenPromise& broken) {
            throw BrokenPromise{std::format("{} {}: {}", noun, index, broken.message)};
        }
    }
}

/// Calls `check(item)` for each item.
template <typename Items, typename Check>
void check_each(const char* noun, const Items& items, const Check& check) {
    check_places(noun, items.size(), [&](size_t index) { check(items[index]); });
}

/// The same for items with names, which it checks too.
template <typename Items, typename Check>
void check_named(const char* noun, const Items& items, const Check& check) {
    check_each(noun, items, [](const auto& item) { require_utf8("name", item.name); });
    for (size_t index = 0; index < items.size(); ++index) {
        try {
            check(items[index]);
        } catch (const BrokenPromise& broken) {
            throw BrokenPromise{std::format("{} {} '{}': {}", noun, index, items[index].name, broken.message)};
        }
    }
}

void check_source(const Source& source) {
    require_utf8("format", source.format);
    require_utf8("format version", source.format_version);
    require_known("up axis", source.up, UpAxis::MinusZ);
    require_known("front axis", front_of(source), UpAxis::MinusZ);
    require_positive("unit", source.meters_per_unit);
    require_not_negative("tick rate", source.ticks_per_second);
    check_each("fact", source.facts, [](const FileFact& fact) {
        require_utf8("label", fact.label);
        require_utf8("value", fact.value);
    });
}

/// A bone's parent must be the nearest earlier bone whose subtree reaches over it, and subtrees must nest. Together
/// these make each subtree hold exactly its bone's descendants.
void check_hierarchy(const Skeleton& bones) {
    std::vector<int> ancestors;
    int index = 0;
    check_named("bone", bones, [&](const Bone& bone) {
        while (!ancestors.empty() && bones[ancestors.back()].subtree_end <= index)
            ancestors.pop_back();
        const int enclosing = ancestors.empty() ? none : ancestors.back();
        require(bone.parent == enclosing, "its parent is {}, but by depth-first order and the subtrees it would be {}",
                bone.parent, enclosing);
        const int latest_end = enclosing == none ? static_cast<int>(bones.size()) : bones[enclosing].subtree_end;
        require(bone.subtree_end > index && bone.subtree_end <= latest_end,
                "its subtree ends at {}, and must end at {} to {}", bone.subtree_end, index + 1, latest_end);
        ancestors.push_back(index++);
    });
}

void check_bone(const Bone& bone) {
    require_known("kind", bone.kind, BoneKind::Light);
    require_known("scale inheritance", bone.inheritance, ScaleInheritance::SkipParent);
    for (const Channel channel :
         {Channel::Translation, Channel::Rotation, Channel::Scale, Channel::Origin, Channel::Shear})
        require_finite("rest transform", channel_value(bone.rest, channel));
    check_named("property", bone.properties, [](const UserProperty& property) {
        require_known("kind", property.kind, UserProperty::Kind::Choice);
        require_utf8("text", property.text);
        require_finite("value", glm::vec4(property.numbers, 0));
    });
}

void check_triangles(const Mesh& mesh) {
    require(mesh.indices.size() % 3 == 0, "its {} indices are not whole triangles", mesh.indices.size());
    std::vector<bool> used(mesh.vertices.size(), false);
    check_each("index", mesh.indices, [&](uint32_t vertex) {
        require_index("vertex", vertex, mesh.vertices.size());
        used[vertex] = true;
    });
    check_places("vertex", used.size(), [&](size_t vertex) { require(used[vertex], "no triangle uses it"); });

    size_t covered = 0;
    check_each("part", mesh.parts, [&](const MeshPart& part) {
        require(part.first_index == covered, "it starts at index {}, and not at {}", part.first_index, covered);
        require(part.index_count > 0 && part.index_count % 3 == 0, "its {} indices are not one or more triangles",
                part.index_count);
        covered += part.index_count;
    });
    require(covered == mesh.indices.size(), "its parts cover {} indices, of {}", covered, mesh.indices.size());
}

void check_vertices(const Mesh& mesh) {
    Bounds bounds;
    check_each("vertex", mesh.vertices, [&](const Vertex& vertex) {
        require_finite("position", vertex.position);
        require_finite("normal", vertex.normal);
        require_finite("UV", vertex.uv);
        require_index("point", vertex.point, mesh.point_count);
        bounds.include(vertex.position);
    });
    require(mesh.bounds == bounds, "its bounds are not those of its vertices");

    require(mesh.uv_sets.size() != 1, "it lists its only UV set");
    check_named("UV set", mesh.uv_sets, [&](const UvSet& set) {
        require(set.uvs.size() == mesh.vertices.size(), "it has {} UVs", set.uvs.size());
        check_each("vertex", set.uvs, [](const glm::vec2& uv) { require_finite("UV", uv); });
    });
    require(mesh.authored_tangents.empty() || mesh.authored_tangents.size() == mesh.vertices.size(),
            "it has {} tangents", mesh.authored_tangents.size());
    check_each("vertex", mesh.authored_tangents, [](const glm::vec4& tangent) { require_finite("tangent", tangent); });
}

template <typename Item>
void check_layout(const char* member, const PerPoint<Item>& lists, size_t point_count) {
    if (lists.items.empty()) {
        require(lists.starts.empty(), "its {} have starts but no items", member);
        return;
    }
    require(lists.starts.size() == point_count + 1, "its {} have {} starts for {} points", member, lists.starts.size(),
            point_count);
    require(lists.starts.front() == 0 && lists.starts.back() == lists.items.size() &&
                std::ranges::is_sorted(lists.starts),
            "the starts of its {} do not run from 0 up to {}", member, lists.items.size());
}

void check_influences(std::span<const Influence> influences, size_t joint_count) {
    constexpr double rounding = 1e-4;
    double sum = 0;
    for (const Influence& influence : influences) {
        require_index("joint", influence.joint, joint_count);
        require_not_negative("weight", influence.weight);
        sum += influence.weight;
    }
    require(std::ranges::is_sorted(influences, std::greater(), &Influence::weight),
            "its weights are not strongest first");
    require(influences.empty() || std::abs(sum - 1) <= rounding, "its weights sum to {:g}", sum);
}

void check_skin(const Mesh& mesh, const Model& model) {
    const Skin& skin = mesh.skin;
    check_each("joint", skin.joints, [&](const Joint& joint) {
        require_index("bone", joint.bone, model.bones.size());
        require_finite("matrix", joint.mesh_to_bone);
    });
    check_layout("influences", skin.influences, mesh.point_count);
    if (!skin.influences.empty())
        check_places("point", mesh.point_count, [&](size_t point) {
            check_influences(skin.influences.of(static_cast<uint32_t>(point)), skin.joints.size());
        });

    const std::vector<float>& shares = skin.dual_quaternion_share;
    require(shares.empty() || shares.size() == mesh.point_count, "it has {} dual-quaternion shares for {} points",
            shares.size(), mesh.point_count);
    check_each("point", shares,
               [](float share) { require(share >= 0 && share <= 1, "its dual-quaternion share is {}", share); });
    require_finite("worst weight sum", skin.worst_weight_sum);
}

void check_shapes(const Mesh& mesh, const Model& model) {
    const std::vector<MorphTarget>& shapes = mesh.morph_targets;
    check_each("morph target", shapes, [&](const MorphTarget& shape) {
        require_index("morph", shape.channel, model.morphs.size());
        require(&model.meshes[model.morphs[shape.channel].mesh] == &mesh, "its morph belongs to another mesh");
        require_finite("full weight", shape.full_at);
        require(shape.full_at != 0, "it is full at weight 0, where the base mesh is");
        require_not_negative("reach", shape.reach);
    });
    const auto rank = [](const MorphTarget& shape) { return std::pair(shape.channel, shape.full_at); };
    require(std::ranges::is_sorted(shapes, {}, rank), "its morph targets are not sorted by channel and full weight");

    check_layout("morph deltas", mesh.morph_deltas, mesh.point_count);
    check_each("morph delta", mesh.morph_deltas.items, [&](const MorphDelta& delta) {
        constexpr double rounding = 1e-5;
        require_index("morph target", delta.target, shapes.size());
        require_finite("position", delta.position);
        require_finite("normal", delta.normal);
        const float length = std::min(glm::length(delta.position), std::numeric_limits<float>::max());
        require(length <= shapes[delta.target].reach * (1 + rounding), "it is longer than its morph target's reach");
    });
    require(mesh.morph_tangents.empty() || mesh.morph_tangents.size() == mesh.morph_deltas.items.size(),
            "it has {} morph tangents", mesh.morph_tangents.size());
    check_each("morph delta", mesh.morph_tangents, [](const glm::vec3& delta) { require_finite("tangent", delta); });
}

void check_placement(const Placement& placement, const Model& model) {
    require_index("mesh", placement.mesh, model.meshes.size());
    require_index("bone", placement.bone, model.bones.size());
    require_finite("matrix", placement.mesh_to_bone);
    for (const int material : placement.materials)
        require_index("material", material, model.materials.size());
    const std::vector<MeshPart>& parts = model.meshes[placement.mesh].parts;
    require(!parts.empty(), "its mesh has no triangles");
    for (const MeshPart& part : parts)
        require(part.material_slot < placement.materials.size(), "it has no material for slot {}", part.material_slot);

    const std::vector<std::vector<int>>& variants = placement.variant_materials;
    require(variants.empty() || variants.size() == model.variants.size(), "it has {} variants", variants.size());
    check_each("variant", variants, [&](const std::vector<int>& materials) {
        require(materials.size() == placement.materials.size(), "it has {} materials", materials.size());
        for (const int material : materials)
            require_index("material", material, model.materials.size());
    });
}

void check_pbr(const Pbr& pbr) {
    require_known("workflow", pbr.workflow, Pbr::Workflow::Unlit);
    for (const float share : {pbr.metal, pbr.roughness, pbr.occlusion_strength, pbr.specular_weight, pbr.clearcoat,
                              pbr.clearcoat_roughness, pbr.sheen_roughness, pbr.transmission})
        require(share >= 0 && share <= 1, "a factor is {}, and must be 0 to 1", share);
    require_not_negative("emissive strength", pbr.emissive_strength);
    require_not_negative("index of refraction", pbr.ior);
    require_finite("normal scale", glm::vec2(pbr.normal_scale, pbr.clearcoat_normal_scale));
    for (const glm::vec3& color : {pbr.specular_color, pbr.sheen_color})
        require_finite("colour", color);
}

void check_material(const Material& material, const Model& model) {
    for (const glm::vec3& color : {material.diffuse, material.ambient, material.specular, material.emissive})
        require_finite("colour", color);
    require_finite("shininess", material.shininess);
    require_finite("opacity", material.opacity);
    require_finite("alpha cutoff", material.alpha_cutoff);
    require_known("alpha mode", material.alpha_mode, AlphaMode::Blend);
    if (material.pbr)
        check_pbr(*material.pbr);
    const auto check_map = [&](const TextureUse& map) {
        require_index_or_none("texture", map.texture, model.textures.size());
        require_index_or_none("lost texture", map.lost_texture, model.textures.size());
        require(map.texture == none || model.textures[map.texture].found(), "its texture has no pixels");
        require_known("wrap", std::max(map.wrap_u, map.wrap_v), Wrap::Mirror);
        require_finite("UV transform", glm::mat4(map.uv_transform));
    };
    check_places("map", all_map_kinds.size(), [&](size_t kind) { check_map(material.map(all_map_kinds.at(kind))); });
    check_each("undrawn map", material.undrawn.maps, [&](const UndrawnParts::Map& map) { check_map(map.use); });
}

void check_texture(const Texture& texture, const Model& model) {
    require_index_or_none("bone", texture.bone, model.bones.size());
    const Image* larger = nullptr;
    check_each("level", texture.levels, [&](const Image& image) {
        require(image.width > 0 && image.height > 0, "its size is {}x{}", image.width, image.height);
        require(texture.is_deferred() || image.pixels.size() == size_t{4} * image.width * image.height,
                "it has {} bytes for {}x{} pixels", image.pixels.size(), image.width, image.height);
        if (larger != nullptr)
            require(image.width == std::max(larger->width / 2, 1) && image.height == std::max(larger->height / 2, 1),
                    "it is not half the size of the level before it");
        larger = &image;
    });
}

void check_track(const Track& track, const Model& model) {
    require_known("channel", track.channel, Channel::MorphWeight);
    if (track.channel == Channel::MorphWeight)
        require_index("morph", track.target, model.morphs.size());
    else
        require_index("bone", track.target, model.bones.size());

    const std::vector<double>& times = track.times_seconds;
    require(!times.empty(), "it has no samples");
    require(track.values.size() == times.size(), "it has {} values for {} times", track.values.size(), times.size());
    check_places("sample", times.size(), [&](size_t sample) {
        require_finite("time", times[sample]);
        require_finite("value", track.values[sample]);
        require(sample == 0 || times[sample] > times[sample - 1], "its time is not later than the one before");
    });
    require(!track.angles || (track.channel == Channel::Rotation && times.size() == 2 && track.angles->is_smooth()),
            "it cannot keep its curves");
    check_each("key", track.key_times_seconds, [](float time) { require_finite("time", time); });
}

void check_clip(const Clip& clip, const Model& model) {
    require_not_negative("duration", clip.duration_seconds);
    require_positive("frame rate", clip.frame_rate);
    require_finite("first frame", clip.first_frame);
    check_each("track", clip.tracks, [&](const Track& track) { check_track(track, model); });
    require(std::ranges::is_sorted(clip.tracks, {}, &Track::target), "its tracks are not sorted by bone or morph");
    check_named("event", clip.events, [](const ClipEvent& event) { require_not_negative("time", event.time_seconds); });
}

/// A part is checked before any check that follows its indices.
void check_model(const Model& model) {
    check_source(model.source);
    require(!model.bones.empty(), "it has no bones");
    check_hierarchy(model.bones);
    check_named("bone", model.bones, check_bone);
    check_named("morph", model.morphs, [&](const MorphChannel& morph) {
        require_index("mesh", morph.mesh, model.meshes.size());
        require_finite("default weight", morph.default_weight);
    });
    check_named("mesh", model.meshes, [&](const Mesh& mesh) {
        check_triangles(mesh);
        check_vertices(mesh);
        check_skin(mesh, model);
        check_shapes(mesh, model);
    });
    check_each("placement", model.placements, [&](const Placement& placement) { check_placement(placement, model); });
    check_named("texture", model.textures, [&](const Texture& texture) { check_texture(texture, model); });
    check_named("material", model.materials, [&](const Material& material) { check_material(material, model); });
    check_named("clip", model.clips, [&](const Clip& clip) { check_clip(clip, model); });
    check_each("warning", model.warnings, [&](const Warning& warning) {
        require_index_or_none("bone", warning.bone, model.bones.size());
        require_utf8("message", warning.message);
    });
    check_each("variant", model.variants, [](const std::string& name) { require_utf8("name", name); });
    for (const auto& [role, bone] : model.humanoid)
        require(is_index_of(bone, model.bones), "its humanoid's {} is no bone", role);
    require(is_finite(model.rest_bounds.low) && is_finite(model.rest_bounds.high), "its rest bounds are not finite");
}

} // namespace

Result<> validate(const Model& model) {
    try {
        check_model(model);
        return {};
    } catch (const BrokenPromise& broken) {
        return fail(Error{broken.message});
    }
}

} // namespace rigscope
