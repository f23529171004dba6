#pragma once

#include "import/frames.h"

#include <map>

namespace rigscope::smd {

struct Node {
    std::string name;
    int parent = none;             ///< a node's number
    std::vector<BoneFrame> frames; ///< those that list it, by the file's times
};

/// What a file says, by its own numbers for the nodes.
struct File {
    int version = 1;
    std::map<int, Node> nodes;
    std::vector<double> times;            ///< of the frames, rising
    DraftMesh mesh;                       ///< without clusters
    std::map<int, DraftCluster> clusters; ///< without their joints
    std::vector<std::string> materials;   ///< of the mesh's slots
    std::vector<Warning> warnings;
};

/// Throws ReadError.
File parse(std::string_view text);

} // namespace rigscope::smd
