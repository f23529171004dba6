#pragma once

#include "model/bounds.h"
#include "model/clip.h"
#include "model/humanoid.h"
#include "model/material.h"
#include "model/mesh.h"
#include "model/skeleton.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

enum class SignedAxis : uint8_t { PlusX, PlusY, PlusZ, MinusX, MinusY, MinusZ };
using UpAxis = SignedAxis;

/// Something that import repaired, guessed or dropped.
struct Warning {
    std::string code;
    std::string message;
    int bone = none;
    size_t count = 1;
};

/// A fact that a file states about itself, such as its author.
struct FileFact {
    std::string label;
    std::string value;
};

/// Where a model came from, and what its numbers mean.
struct Source {
    std::string format;
    std::string format_version;
    std::string reader; ///< "assimp" or "rigscope"
    UpAxis up = UpAxis::PlusY;
    double meters_per_unit = 1;
    double ticks_per_second = 0; ///< the rate of a .X file's keys, which the user may override; otherwise 0
    std::vector<FileFact> facts;
    std::vector<std::string> other_files; ///< the paths of those that hold a part of it, besides textures
    std::optional<SignedAxis> front;      ///< where the file states it; see `front_of`
    bool left_handed = false;             ///< then a scene shows it mirrored along its front axis
};

struct MorphChannel {
    std::string name;
    int mesh = 0;
    float default_weight = 0;
};

/// A file's contents, in its own axes and units. Every index is valid, every number finite, every name UTF-8.
/// It has one bone at least. It is read-only after import, so instances share one. See `validate`.
struct Model {
    Source source;
    Skeleton bones;
    std::vector<Mesh> meshes;
    std::vector<Placement> placements;
    std::vector<Material> materials;
    std::vector<Texture> textures;
    std::vector<MorphChannel> morphs;
    std::vector<Clip> clips;
    std::vector<Warning> warnings;
    Bounds rest_bounds;                ///< of the visible meshes at rest, or of the bones if there are none
    std::vector<std::string> variants; ///< the names of its other sets of materials
    HumanoidTable humanoid;            ///< as the file states it
};

using SharedModel = std::shared_ptr<const Model>;

/// Counts every placement, hidden ones too.
size_t triangle_count(const Model& model);
/// For each material, whether a placement has it, in any variant.
std::vector<bool> materials_in_use(const Model& model);

/// "+y".
std::string_view name_of(SignedAxis axis);
glm::vec3 direction_of(SignedAxis axis);

/// Columns right, up and front, as directions in a model with this up axis.
glm::mat3 upright_axes(UpAxis up);

/// The stated front, or else the usual one for its up axis.
SignedAxis front_of(const Source& source);
/// The scale that makes a model right-handed: all ones, or with -1 on the front axis.
glm::vec3 handedness_scale(const Source& source);
/// "+y up"; with the front and the handedness where they are not the usual ones.
std::string axes_text(const Source& source);

} // namespace rigscope
