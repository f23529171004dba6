#include "load/transfer.h"

#include "model/angle_curves.h"

#include <concepts>
#include <type_traits>

namespace rigscope {
namespace {

template <typename T, typename Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

template <typename T>
concept Sequence = requires(std::remove_const_t<T> sequence) { sequence.resize(0); };

// Each record is taken apart by a structured binding, so adding a member without sending it fails to compile.

void members(auto& pass, Is<Model> auto& model) {
    auto& [source, bones, meshes, placements, materials, textures, morphs, clips, warnings, bounds, variants,
           humanoid] = model;
    pass(source, bones, meshes, placements, materials, textures, morphs, clips, warnings, bounds, variants, humanoid);
}

void members(auto& pass, Is<Source> auto& source) {
    auto& [format, version, reader, up, unit, tick_rate, facts, other_files, front, left_handed] = source;
    pass(format, version, reader, up, unit, tick_rate, facts, other_files, front, left_handed);
}

void members(auto& pass, Is<FileFact> auto& fact) {
    auto& [label, value] = fact;
    pass(label, value);
}

void members(auto& pass, Is<Bone> auto& bone) {
    auto& [name, parent, subtree_end, kind, inheritance, visible, inherits_visibility, rest, levels, properties] = bone;
    pass(name, parent, subtree_end, kind, inheritance, visible, inherits_visibility, rest, levels, properties);
}

void members(auto& pass, Is<UserProperty> auto& property) {
    auto& [name, kind, numbers, text] = property;
    pass(name, kind, numbers, text);
}

void members(auto& pass, Is<Mesh> auto& mesh) {
    auto& [name, vertices, indices, parts, point_count, skin, targets, deltas, bounds, uv_sets, tangents,
           morph_tangents] = mesh;
    pass(name, vertices, indices, parts, point_count, skin, targets, deltas.starts, deltas.items, bounds, uv_sets,
         tangents, morph_tangents);
}

void members(auto& pass, Is<UvSet> auto& set) {
    auto& [name, uvs] = set;
    pass(name, uvs);
}

void members(auto& pass, Is<Skin> auto& skin) {
    auto& [joints, influences, dual_quaternion_share, unnormalized, worst_sum] = skin;
    pass(joints, influences.starts, influences.items, dual_quaternion_share, unnormalized, worst_sum);
}

void members(auto& pass, Is<Placement> auto& placement) {
    auto& [mesh, bone, mesh_to_bone, materials, variant_materials] = placement;
    pass(mesh, bone, mesh_to_bone, materials, variant_materials);
}

void members(auto& pass, Is<Material> auto& material) {
    auto& [name, diffuse, ambient, specular, emissive, shininess, opacity, alpha_mode, cutoff, grey, maps, pbr_maps,
           pbr, single_sided, undrawn] = material;
    pass(name, diffuse, ambient, specular, emissive, shininess, opacity, alpha_mode, cutoff, grey, pbr, single_sided,
         undrawn);
    for (auto& map : maps)
        pass(map);
    for (auto& map : pbr_maps)
        pass(map);
}

void members(auto& pass, Is<TextureUse> auto& use) {
    auto& [texture, wrap_u, wrap_v, uv_transform, uv_set, magnify, minify, mip_filter, channel, lost_texture] = use;
    pass(texture, wrap_u, wrap_v, uv_transform, uv_set, magnify, minify, mip_filter, channel, lost_texture);
}

void members(auto& pass, Is<UndrawnParts> auto& parts) {
    auto& [json, maps] = parts;
    pass(json, maps);
}

void members(auto& pass, Is<UndrawnParts::Map> auto& map) {
    auto& [pointer, use] = map;
    pass(pointer, use);
}

void members(auto& pass, Is<std::pair<std::string, int>> auto& entry) {
    pass(entry.first, entry.second);
}

void members(auto& pass, const HumanoidTable& table) {
    const std::vector<std::pair<std::string, int>> entries(table.begin(), table.end());
    pass(entries);
}

void members(auto& pass, HumanoidTable& table) {
    std::vector<std::pair<std::string, int>> entries;
    pass(entries);
    table = {entries.begin(), entries.end()};
}

void members(auto& pass, Is<Texture> auto& texture) {
    auto& [name, path, levels, bone, file_bytes, is_unchecked] = texture;
    pass(name, path, levels, bone, file_bytes, is_unchecked);
}

void members(auto& pass, Is<Image> auto& image) {
    auto& [width, height, pixels] = image;
    pass(width, height, pixels);
}

void members(auto& pass, Is<MorphChannel> auto& morph) {
    auto& [name, mesh, default_weight] = morph;
    pass(name, mesh, default_weight);
}

void members(auto& pass, Is<Clip> auto& clip) {
    auto& [name, duration, frame_rate, first_frame, tracks, events] = clip;
    pass(name, duration, frame_rate, first_frame, tracks, events);
}

void members(auto& pass, Is<ClipEvent> auto& event) {
    auto& [name, time] = event;
    pass(name, time);
}

void members(auto& pass, Is<Track> auto& track) {
    auto& [target, channel, times, values, key_times, angles] = track;
    pass(target, channel, times, values, key_times, angles);
}

void members(auto& pass, Is<AngleCurves> auto& angles) {
    auto& [degrees, order, before, after, range] = angles;
    auto& [constant, curves] = degrees;
    pass(constant, curves[0], curves[1], curves[2], order, before, after, range);
}

void members(auto& pass, Is<Curve> auto& curve) {
    auto& [keys, before, after] = curve;
    pass(keys, before, after);
}

template <typename T>
void members(auto& pass, const std::shared_ptr<const T>& pointer) {
    const bool is_set = pointer != nullptr;
    pass(is_set);
    if (is_set)
        pass(*pointer);
}

template <typename T>
void members(auto& pass, std::shared_ptr<const T>& pointer) {
    bool is_set = false;
    pass(is_set);
    if (is_set) {
        const auto received = std::make_shared<T>();
        pass(*received);
        pointer = received;
    }
}

void members(auto& pass, Is<Warning> auto& warning) {
    auto& [code, message, bone, count] = warning;
    pass(code, message, bone, count);
}

/// Walks values in one order for both directions. `Move` takes a pointer and a size in bytes.
template <typename Move>
class Pass {
public:
    explicit Pass(Move move) : move_(std::move(move)) {}

    void operator()(auto&... values) { (one(values), ...); }

private:
    template <typename T>
    void one(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            move_(&value, sizeof value);
        } else if constexpr (Sequence<T>) {
            size_t count = value.size();
            move_(&count, sizeof count);
            if constexpr (!std::is_const_v<T>)
                value.resize(count);
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
                move_(value.data(), count * sizeof(typename T::value_type));
            } else {
                for (auto& item : value)
                    one(item);
            }
        } else {
            members(*this, value);
        }
    }

    Move move_;
};

struct StreamEnded : std::exception {};

} // namespace

void send_model(const Model& model, const ByteSink& sink) {
    Pass pass([&](const void* data, size_t size) { sink({static_cast<const char*>(data), size}); });
    pass(model);
}

std::optional<Model> receive_model(const ByteSource& source) {
    Pass pass([&](void* data, size_t size) {
        if (!source({static_cast<char*>(data), size}))
            throw StreamEnded();
    });
    try {
        Model model;
        pass(model);
        return model;
    } catch (const StreamEnded&) {
        return std::nullopt;
    }
}

} // namespace rigscope
