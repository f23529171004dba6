#include "os/per_thread.h"

#include <vector>

namespace rigscope::os {

void keep_until_thread_ends(std::shared_ptr<void> object) {
    thread_local std::vector<std::shared_ptr<void>> kept;
    kept.push_back(std::move(object));
}

} // namespace rigscope::os
