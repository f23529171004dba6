#include "os/per_thread.h"

#include "os/windows/system.h"

#include <vector>

namespace rigscope::os {

void keep_until_thread_ends(std::shared_ptr<void> object) {
    using Kept = std::vector<std::shared_ptr<void>>;
    static const DWORD slot = FlsAlloc([](void* kept) { delete static_cast<Kept*>(kept); });
    auto* kept = static_cast<Kept*>(FlsGetValue(slot));
    if (kept == nullptr) {
        kept = new Kept;
        FlsSetValue(slot, kept);
    }
    kept->push_back(std::move(object));
}

} // namespace rigscope::os
