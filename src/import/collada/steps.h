#pragma once

#include "import/collada/document.h"
#include "model/transform.h"

#include <array>
#include <span>

namespace rigscope::collada {

/// One of the elements whose product is a node's transform.
struct Step {
    enum class Kind : uint8_t { Translate, Rotate, Scale, Matrix, LookAt, Skew };
    using Values = std::array<double, 16>;

    Kind kind;
    std::string_view sid;
    Values values{};
};

/// The outermost first.
std::vector<Step> steps_of(const Document& document, Element node);
size_t value_count(Step::Kind kind);

/// A matrix is given row by row.
glm::dmat4 matrix_of(Step::Kind kind, const Step::Values& values);
glm::dquat turn_of(const Step::Values& axis_and_degrees);
glm::dmat4 product_of(std::span<const Step> steps);

} // namespace rigscope::collada
