#pragma once

#include "export/code.h"

// What a generated class holds, whatever its language. Text from files reaches the code only as `Words`, or in a string
// literal.
namespace rigscope::code {

/// Of lower-case ASCII letters and digits. The first begins with a letter.
using Words = std::vector<std::string>;

std::string pascal_case(const Words& words);
std::string snake_case(const Words& words);
/// With a point or an exponent, and an f.
std::string float_literal(float number);

struct Slider {
    Words name; ///< unique, and it ends in "degrees", so it is no keyword
    float low = 0;
    float high = 0;
    float value = 0;
};

struct Turn {
    size_t slider = 0;
    glm::vec3 axis{0}; ///< in the parent's space, or in the world's
    bool in_world = false;
};

struct TurnedBone {
    std::string name;
    int namesakes_before = 0;
    glm::vec3 origin_to_pivot{0}; ///< in the parent's space, at rest
    std::vector<Turn> turns;      ///< in the order that they apply
};

struct RigClass {
    Words name;
    std::vector<Slider> sliders;
    std::vector<TurnedBone> bones; ///< parents first
};

std::string csharp_for(const RigClass& rig);
std::string cpp_for(const RigClass& rig);

} // namespace rigscope::code
