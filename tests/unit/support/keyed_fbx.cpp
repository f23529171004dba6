#include "support/keyed_fbx.h"

#include <array>
#include <format>
#include <random>

namespace rigscope {
namespace {

struct KeyedBone {
    const char* name;
    int parent; ///< counted from 1
    const char* place;
};

constexpr std::array<KeyedBone, 6> keyed_bones{{{"hips", 0, "0,2,0"},
                                                {"spine", 1, "0,1,0"},
                                                {"arm_l", 2, "1,0,0"},
                                                {"hand_l", 3, "1,0,0"},
                                                {"arm_r", 2, "-1,0,0"},
                                                {"hand_r", 5, "-1,0,0"}}};
constexpr int64_t keyed_ticks_per_second = 46'186'158'000;

} // namespace

std::string keyed_fbx(unsigned seed, int clips) {
    std::mt19937 random(seed);
    const auto angles = [&](int count, unsigned most) {
        std::string list;
        for (int i = 0; i < count; ++i)
            list += std::format("{}{}", i == 0 ? "" : ",",
                                static_cast<int>(random() % (2 * most)) - static_cast<int>(most));
        return list;
    };
    std::string objects = R"(Geometry: 99, "Geometry::", "Mesh" {
Vertices: *9 { a: -2,-2,0,2,-2,0,0,2,0 }
PolygonVertexIndex: *3 { a: 0,1,-3 }
}
)";
    std::string links = "C: \"OO\",99,1\n";
    for (int id = 1; const KeyedBone& bone : keyed_bones) {
        const std::string before = angles(3, 5);
        objects += std::format(R"(Model: {}, "Model::{}", "LimbNode" {{
Properties70: {{
P: "Lcl Translation", "", "", "A",{}
P: "RotationActive", "", "", "",1
P: "RotationOrder", "", "", "",{}
P: "PreRotation", "", "", "",{}
P: "PostRotation", "", "", "",{}
}}
}}
)",
                               id, bone.name, bone.place, id % 6, before, angles(3, 5));
        links += std::format("C: \"OO\",{},{}\n", id++, bone.parent);
    }

    std::string times = "0";
    for (int key = 1; key <= 5; ++key)
        times += std::format(",{}", key * keyed_ticks_per_second / 5);
    int id = 100;
    for (int clip = 0; clip < clips; ++clip) {
        const int layer = (id += 2) - 1;
        objects += std::format("AnimationStack: {}, \"AnimStack::Take{}\", \"\" {{\n}}\n"
                               "AnimationLayer: {}, \"AnimLayer::\", \"\" {{\n}}\n",
                               id, clip, layer);
        links += std::format("C: \"OO\",{},{}\n", layer, id);
        for (int bone = 1; bone <= std::ssize(keyed_bones); ++bone) {
            const int node = ++id;
            objects += std::format("AnimationCurveNode: {}, \"AnimCurveNode::R\", \"\" {{\n}}\n", node);
            links += std::format("C: \"OO\",{0},{1}\nC: \"OP\",{0},{2}, \"Lcl Rotation\"\n", node, layer, bone);
            for (const char axis : {'X', 'Y', 'Z'}) {
                objects += std::format(R"(AnimationCurve: {}, "AnimCurve::", "" {{
KeyTime: *6 {{ a: {} }}
KeyValueFloat: *6 {{ a: {} }}
KeyAttrFlags: *1 {{ a: 8456 }}
KeyAttrDataFloat: *4 {{ a: 0,0,0,0 }}
KeyAttrRefCount: *1 {{ a: 6 }}
}}
)",
                                       ++id, times, angles(6, 15));
                links += std::format("C: \"OP\",{},{}, \"d|{}\"\n", id, node, axis);
            }
        }
    }
    return std::format("; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\n"
                       "Objects: {{\n{}}}\nConnections: {{\n{}}}\n",
                       objects, links);
}

} // namespace rigscope
