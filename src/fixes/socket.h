#pragma once

#include "model/model.h"

namespace rigscope {

/// With a new empty bone at a point of its parent's own space. It is the parent's last child, so its index is the
/// parent's former `subtree_end`.
Model with_socket(Model model, const std::string& name, int parent, const glm::vec3& point);

} // namespace rigscope
