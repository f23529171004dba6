#include "import/collada/steps.h"

#include "base/text.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace rigscope::collada {
namespace {

/// In the order of Step::Kind.
constexpr std::array<std::string_view, 6> step_names{"translate", "rotate", "scale", "matrix", "lookat", "skew"};

glm::dvec3 vector_at(const Step::Values& values, size_t first) {
    return {values.at(first), values.at(first + 1), values.at(first + 2)};
}

glm::dvec3 unit_or_zero(const glm::dvec3& vector) {
    return glm::length(vector) > 0 ? glm::normalize(vector) : glm::dvec3(0);
}

glm::dmat4 look_at(const Step::Values& values) {
    const glm::dvec3 eye = vector_at(values, 0);
    const glm::dvec3 back = unit_or_zero(eye - vector_at(values, 3));
    const glm::dvec3 right = unit_or_zero(glm::cross(vector_at(values, 6), back));
    if (right == glm::dvec3(0))
        return glm::translate(glm::dmat4(1), eye);
    return {glm::dvec4(right, 0), glm::dvec4(glm::cross(back, right), 0), glm::dvec4(back, 0), glm::dvec4(eye, 1)};
}

/// RenderMan's: points slide along the second vector, so far that the first one turns by the angle.
glm::dmat4 skew(const Step::Values& values) {
    const glm::dvec3 turned = vector_at(values, 1);
    const glm::dvec3 along = unit_or_zero(vector_at(values, 4));
    const glm::dvec3 across = unit_or_zero(turned - along * glm::dot(turned, along));
    const double lean = std::atan2(glm::dot(turned, along), glm::dot(turned, across));
    const double slide = std::tan(lean + glm::radians(values[0])) - std::tan(lean);
    return glm::dmat4(glm::dmat3(1) + glm::outerProduct(along, across) * slide);
}

} // namespace

size_t value_count(Step::Kind kind) {
    return std::array<size_t, 6>{3, 4, 3, 16, 9, 7}.at(static_cast<size_t>(kind));
}

std::vector<Step> steps_of(const Document& document, Element node) {
    std::vector<Step> steps;
    for (const Element child : node.children()) {
        const auto* const name = std::ranges::find(step_names, std::string_view(child.name()));
        if (name == step_names.end())
            continue;
        Step step{static_cast<Step::Kind>(name - step_names.begin()), attribute(child, "sid")};
        const std::vector<double> numbers = document.numbers(child);
        if (numbers.size() < value_count(step.kind))
            document.refuse(child, std::format("it has {}, and needs {}", counted(numbers.size(), "number"),
                                               value_count(step.kind)));
        std::copy_n(numbers.begin(), value_count(step.kind), step.values.begin());
        steps.push_back(step);
    }
    return steps;
}

glm::dquat turn_of(const Step::Values& axis_and_degrees) {
    const glm::dvec3 axis = unit_or_zero(vector_at(axis_and_degrees, 0));
    return axis == glm::dvec3(0) ? glm::dquat(1, 0, 0, 0) : glm::angleAxis(glm::radians(axis_and_degrees[3]), axis);
}

glm::dmat4 matrix_of(Step::Kind kind, const Step::Values& values) {
    switch (kind) {
    case Step::Kind::Translate: return glm::translate(glm::dmat4(1), vector_at(values, 0));
    case Step::Kind::Rotate: return glm::mat4_cast(turn_of(values));
    case Step::Kind::Scale: return glm::scale(glm::dmat4(1), vector_at(values, 0));
    case Step::Kind::LookAt: return look_at(values);
    case Step::Kind::Skew: return skew(values);
    case Step::Kind::Matrix: break;
    }
    glm::dmat4 matrix(1);
    for (size_t i = 0; i < 12; ++i)
        matrix[static_cast<int>(i % 4)][static_cast<int>(i / 4)] = values.at(i);
    return matrix;
}

glm::dmat4 product_of(std::span<const Step> steps) {
    glm::dmat4 product(1);
    for (const Step& step : steps)
        product *= matrix_of(step.kind, step.values);
    return product;
}

} // namespace rigscope::collada
