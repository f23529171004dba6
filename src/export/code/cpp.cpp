#include "export/code/rig_class.h"

namespace rigscope::code {
namespace {

/// Format arguments: 0 name, 1 lookups, 2 properties, 3 turns, 4 fields.
constexpr std::string_view cpp_class =
    R"(// Written by Rigscope. Give it the model's bones as your loader has them, set the angles, and
// draw with absolute_transforms(). Angles are degrees.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

class {0} {{
public:
    struct Bone {{
        std::string name;
        int parent; // -1 for a root
        glm::mat4 to_parent;
    }};

    explicit {0}(std::vector<Bone> bones) : bones_(std::move(bones)) {{
{1}    }}
{2}
    /// From each bone's space to the model's, in the order of the bones.
    std::vector<glm::mat4> absolute_transforms() const {{
        std::vector<glm::mat4> local;
        for (const Bone& bone : bones_)
            local.push_back(bone.to_parent);
{3}        std::vector<glm::mat4> transforms;
        for (int bone = 0; bone < static_cast<int>(bones_.size()); ++bone)
            transforms.push_back(absolute(local, bone));
        return transforms;
    }}

private:
    int find(const std::string& name, int namesakes_before) const {{
        for (int bone = 0; bone < static_cast<int>(bones_.size()); ++bone) {{
            if (bones_[bone].name == name && namesakes_before-- == 0)
                return bone;
        }}
        throw std::invalid_argument("The model has no bone named " + name);
    }}

    glm::mat4 absolute(const std::vector<glm::mat4>& local, int bone) const {{
        return bone < 0 ? glm::mat4(1.0f) : absolute(local, bones_[bone].parent) * local[bone];
    }}

    // About the bone's pivot. The axis is in its parent's space, or in the model's.
    void turn(std::vector<glm::mat4>& local, int bone, const glm::vec3& origin_to_pivot, const glm::vec3& axis,
              float degrees, bool in_model_space) const {{
        const glm::mat4 to_space = absolute(local, in_model_space ? bones_[bone].parent : -1);
        const glm::vec3 pivot(to_space * (bones_[bone].to_parent[3] + glm::vec4(origin_to_pivot, 0.0f)));
        const glm::mat4 turned = glm::rotate(glm::translate(glm::mat4(1.0f), pivot), glm::radians(degrees), axis);
        local[bone] = glm::inverse(to_space) * glm::translate(turned, -pivot) * to_space * local[bone];
    }}

    std::vector<Bone> bones_;
    std::vector<int> turned_;
{4}}};
)";

/// Format arguments: 0 name, 1 low, 2 high.
constexpr std::string_view cpp_property = R"(
    float get_{0}() const {{ return {0}_; }}
    void set_{0}(float degrees) {{ {0}_ = glm::clamp(degrees, {1}, {2}); }}
)";

/// An octal escape has three digits at most, so it cannot swallow the next letter.
std::string cpp_string(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool is_plain = byte >= ' ' && byte < 0x7F && letter != '"' && letter != '\\' && letter != '?';
        literal += is_plain ? std::string(1, letter) : std::format("\\{:03o}", byte);
    }
    return literal + '"';
}

std::string cpp_vector(const glm::vec3& v) {
    return std::format("{{{}, {}, {}}}", float_literal(v.x), float_literal(v.y), float_literal(v.z));
}

} // namespace

std::string cpp_for(const RigClass& rig) {
    std::string properties;
    std::string fields;
    for (const Slider& slider : rig.sliders) {
        properties +=
            std::format(cpp_property, snake_case(slider.name), float_literal(slider.low), float_literal(slider.high));
        fields += std::format("    float {}_ = {};\n", snake_case(slider.name), float_literal(slider.value));
    }
    std::string lookups;
    std::string turns;
    for (size_t i = 0; i < rig.bones.size(); ++i) {
        const TurnedBone& bone = rig.bones[i];
        lookups +=
            std::format("        turned_.push_back(find({}, {}));\n", cpp_string(bone.name), bone.namesakes_before);
        for (const Turn& turn : bone.turns)
            turns +=
                std::format("        turn(local, turned_[{}], {}, {}, {}_, {});\n", i, cpp_vector(bone.origin_to_pivot),
                            cpp_vector(turn.axis), snake_case(rig.sliders[turn.slider].name), turn.in_world);
    }
    return std::format(cpp_class, pascal_case(rig.name), lookups, properties, turns, fields);
}

} // namespace rigscope::code
