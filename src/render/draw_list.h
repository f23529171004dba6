#pragma once

#include "pose/pose.h"

#include <glm/gtc/type_precision.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace rigscope {

using Color = glm::u8vec4; ///< sRGB, with alpha

inline constexpr std::array<Color, 3> axis_colors{{{238, 86, 92, 255}, {134, 204, 74, 255}, {80, 150, 250, 255}}};

enum class Shading : uint8_t {
    Lit,
    Weights,
    Normals,
    Checker,
    // One channel of the materials, unlit.
    BaseColor,
    Metal,
    Roughness,
    Occlusion,
    Emission,
    NormalMap,
    VertexColor,
    // The skin, in the colours of skin_colors.h.
    Bones,
    Influences,
};

struct DrawItem {
    SharedModel model;
    const Pose* pose = nullptr;
    int selected_bone = none; ///< what it moves is tinted, or coloured by weight
    int hovered_bone = none;
    int variant = none; ///< of its materials

    bool operator==(const DrawItem&) const = default;
};

/// A model in one translucent colour. It casts no shadow, and is hidden where it lies on a solid surface.
struct Ghost {
    SharedModel model;
    Pose pose;
    Color tint{255};

    bool operator==(const Ghost&) const = default;
};

struct Ground {
    bool grid = false;
    bool shadow = false;
    glm::mat3 axes{1};   ///< right, up, front
    glm::vec3 center{0}; ///< a point of the ground under the models
    float radius = 1;
    float cell_size = 1;
    Bounds casters;        ///< holds all that casts a shadow
    float softness = 0.1F; ///< how far a shadow's edge spreads
    SharedModel terrain;   ///< if not null it takes the shadow, and the grid and the disc are not drawn
    float fog_distance = 0;

    bool operator==(const Ground&) const = default;
};

struct OverlayVertex {
    glm::vec2 pixel{0}; ///< from the top left
    Color color{255};

    bool operator==(const OverlayVertex&) const = default;
};

/// Of the fog, and of the sky behind it; linear.
inline constexpr glm::vec3 fog_color(0.40F, 0.47F, 0.55F);

/// What the meshes of one picture took, their shadows included.
struct FrameCounts {
    size_t draw_calls = 0;
    size_t triangles = 0;
    size_t gl_objects = 0; ///< all that are alive
};

/// One picture. The renderer needs nothing else.
struct DrawList {
    glm::ivec2 size{1};
    glm::mat4 world_to_view{1};
    glm::mat4 view_to_clip{1};
    std::vector<DrawItem> items;
    std::vector<Ghost> ghosts; ///< an earlier one hides what is behind it of a later one
    Shading shading = Shading::Lit;
    SharedLightImage environment; ///< equirectangular, and it lights everything; null for the studio
    float exposure = 1;
    bool transparent = false; ///< leaves the background clear
    bool wireframe = false;
    bool cull_back_faces = false;
    Ground ground;
    std::optional<Ground> backdrop; ///< a grid behind everything, for an orthographic view
    std::vector<std::pair<const Material*, MapKind>> hidden_maps;
    std::vector<OverlayVertex> overlay; ///< triangles, drawn over everything

    bool operator==(const DrawList&) const = default;
};

} // namespace rigscope
