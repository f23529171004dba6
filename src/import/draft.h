#pragma once

#include "model/model.h"
#include "pose/bake.h"

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace rigscope {

// What a reader makes of a file. Names are the file's bytes, and mesh data may be out of range: finishing checks
// it. Indices between the draft's own arrays are the reader's to get right.

/// Values for the corners of a mesh's faces.
template <typename T>
struct CornerAttribute {
    std::vector<T> values;
    std::vector<uint32_t> indices; ///< into `values`, for each corner; if empty, there is a value for each point

    T at(size_t corner, uint32_t point, const T& missing) const {
        const size_t index = indices.empty() ? point : corner < indices.size() ? indices[corner] : values.size();
        return index < values.size() ? values[index] : missing;
    }
};

struct DraftUvSet {
    std::string name;
    CornerAttribute<glm::vec2> uvs;
};

/// The points that one bone moves.
struct DraftCluster {
    Joint joint;
    std::vector<uint32_t> points;
    std::vector<float> weights;
};

struct DraftShape {
    MorphTarget morph_target;
    std::vector<uint32_t> points;
    std::vector<glm::vec3> position_deltas;
    std::vector<glm::vec3> normal_deltas; ///< computed if empty
    std::vector<glm::vec3> tangent_deltas;
};

struct DraftMesh {
    std::string name;
    std::vector<glm::vec3> points;
    std::vector<uint32_t> face_sizes;
    std::vector<uint32_t> corner_points; ///< counter-clockwise, face after face
    std::vector<uint32_t> face_slots;    ///< each face's material slot; 0 where missing
    CornerAttribute<glm::vec3> normals;
    CornerAttribute<glm::vec4> colors; ///< sRGB
    std::vector<DraftUvSet> uv_sets;
    std::vector<DraftCluster> clusters;
    std::vector<float> dual_quaternion_share;
    std::vector<DraftShape> shapes;
    CornerAttribute<glm::vec4> tangents; ///< computed where they are zero and a normal map needs them
    /// Its format leaves nothing to guess: faces without normals are flat, black colours are meant, and a shape without
    /// normal deltas leaves authored normals as they are.
    bool is_literal = false;
};

struct DraftTexture {
    std::vector<std::string> names; ///< the paths that the file gives for it, the best first
    std::string embedded_file;
    Image embedded_pixels;
};

/// What becomes of a material's colour when its map is found.
enum class MapRule : uint8_t {
    Multiply,
    Replace,
    Tint, ///< the colour keeps its hue and loses its darkness, and the map filters the glow too, as in Direct3D
};

struct DraftMaterial {
    Material material;
    MapRule map_rule = MapRule::Replace;
    bool alpha_mode_stated = false; ///< otherwise the opacity and the textures decide
    std::string uv_set;             ///< for the maps that name none
    bool is_literal = false;        ///< its normal map is one, whatever the pixels look like
};

using DraftTrack = ChannelFunction;

struct DraftClip {
    std::string name;
    double first_tick = 0;
    double last_tick = 0;
    double ticks_per_second = 1;
    double frame_rate = 0; ///< 0 to infer it from the keys
    std::vector<DraftTrack> tracks;
    std::vector<ClipEvent> events; ///< in seconds from its first tick

    TickRange range() const { return {first_tick, last_tick, ticks_per_second}; }
};

struct Draft {
    Source source;
    std::vector<Bone> bones; ///< siblings in the file's order; parents anywhere
    std::vector<DraftMesh> meshes;
    std::vector<Placement> placements; ///< a slot's material may be `none` or missing
    std::vector<DraftMaterial> materials;
    std::vector<DraftTexture> textures;
    std::vector<MorphChannel> morphs;
    std::vector<DraftClip> clips;
    std::vector<Warning> warnings;
    std::vector<std::string> variants;
    HumanoidTable humanoid;

    void warn(std::string code, std::string message, size_t count = 1, int bone = none) {
        warnings.push_back({std::move(code), std::move(message), bone, count});
    }
    /// The texture with these names, added if it is new.
    int texture_named(std::vector<std::string> names);
    /// Sets the front and the handedness, after the up axis. Axes that are missing or parallel tell nothing.
    void state_front(std::optional<SignedAxis> front, std::optional<SignedAxis> right);
    /// Every name and message.
    std::vector<std::string*> all_text();
};

/// Appends an item and returns its index.
template <typename T>
int append(std::vector<T>& items, T item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

/// A track that interpolates these keys linearly. They may come in any order, and there must be one at least.
DraftTrack linear_track(int bone_or_morph, Channel channel, std::vector<std::pair<double, glm::vec4>> keys);

} // namespace rigscope
