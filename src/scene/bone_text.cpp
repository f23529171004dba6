#include "scene/bone_text.h"

#include "base/float_json.h"
#include "base/text.h"
#include "pose/world.h"

#include <glm/gtc/type_ptr.hpp>

namespace rigscope {
namespace {

template <typename Value>
FloatJson json_floats(const Value& value) {
    return float_array({glm::value_ptr(value), sizeof value / sizeof(float)});
}

/// Valid in C++ and in C#.
std::string float_literal(float number) {
    const std::string digits = format_number(number + 0.0F);
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

} // namespace

std::string matrix_text(const glm::mat4& matrix, Syntax syntax) {
    if (syntax == Syntax::Json)
        return json_floats(matrix).dump();
    std::string text = syntax == Syntax::Glm ? "glm::mat4(" : "new Matrix(";
    for (int i = 0; i < 16; ++i)
        text +=
            std::format("{}{}{}", i % 4 == 0 ? "\n    " : " ", float_literal(matrix[i / 4][i % 4]), i < 15 ? ',' : ')');
    return text;
}

std::string bone_json(const Instance& instance, const Pose& pose, int bone, int first_bone, int instance_index) {
    const Skeleton& bones = instance.model->bones;
    FloatJson json{{"name", bones[bone].name},
                   {"parent", bones[bone].parent == none ? none : first_bone + bones[bone].parent},
                   {"local", json_floats(bone_to_parent(bones, pose, instance.setup.edits, bone))},
                   {"world", json_floats(pose.world.bone_to_world[bone])},
                   {"pivot", json_floats(pose.world.pivots[bone])}};
    if (instance_index != none)
        json["instance"] = instance_index;
    return json.dump();
}

} // namespace rigscope
