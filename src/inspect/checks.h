#pragma once

#include "inspect/finding.h"
#include "inspect/gait.h"

namespace rigscope {

using Findings = std::vector<Finding>;

void check_bones(const Model& model, const CheckOptions& options, Findings& findings);
void check_skins(const Instance& instance, Findings& findings);
void check_bearing(const Instance& instance, Findings& findings);
void check_loops(const Instance& instance, Findings& findings);
void check_stray_weights(const Instance& instance, Findings& findings);
void check_pops(const Instance& instance, int clip, Findings& findings);
void check_slides(const Instance& instance, int clip, const Gait& gait, Findings& findings);

Moment moment_in(const Instance& instance, int clip, double frame, double last_frame);

/// "3 bones, such as 'a', 'b'", for some of a model's bones.
std::string some_bones(const Skeleton& bones, std::span<const int> listed);

/// The farthest that a vertex of a placed mesh moves, in any clip, when only its four strongest influences are kept.
float error_of_four_influences(const Instance& instance, const Placement& placement);

} // namespace rigscope
