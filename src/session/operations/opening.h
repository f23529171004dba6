#pragma once

#include "document/opening.h"
#include "session/task.h"

namespace rigscope::operations {

/// Loads what the opening needs, and finishes it. With a user there, a scene may lack some of its files, and if it
/// lacks all of its models they are asked for. `was_relocated` tells of that.
Result<Assets> load_for(Task& task, Opening& opening, bool& was_relocated);

/// Makes it the session's scene.
void adopt_opening(Task& task, Opening opening, Assets assets, SavedScene file);

} // namespace rigscope::operations
