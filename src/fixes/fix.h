#pragma once

#include "model/model.h"

#include <filesystem>

namespace rigscope {

enum class FixKind : uint8_t {
    Turn,
    Scale,
    Height,
    Meters,
    Stand,
    RenameBone,
    RenameBones,
    NumberTwins,
    RenameClip,
    RenameClips,
    RemoveMesh,
    RemoveClip,
    RemoveBone,
    RemoveUnusedBones,
    FourWeights,
    Pivot,
    Socket,
    Texture,
};

/// One change to a model, as a document holds it. It speaks of the model as its file has it, so it keeps its meaning
/// when an earlier fix is taken away. Each kind reads only the members that it needs.
struct Fix {
    FixKind kind = FixKind::Turn;
    std::string subject; ///< a bone's path; the name of a mesh, a clip or a material; or a pattern
    std::string name;    ///< the new one
    SignedAxis up = SignedAxis::PlusY;
    SignedAxis front = SignedAxis::PlusZ;
    double amount = 1;  ///< a factor, or metres
    glm::vec3 point{0}; ///< in the bone's own space
    MapKind map = MapKind::Diffuse;
    std::filesystem::path file;
    std::vector<std::string> kept; ///< the paths of bones that count as needed

    bool operator==(const Fix&) const = default;
};

} // namespace rigscope
