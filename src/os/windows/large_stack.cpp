#include "os/large_stack.h"

#include "os/windows/system.h"

#include <future>

namespace rigscope::os {

void run_on_large_stack(const std::function<void()>& work) {
    constexpr size_t reserved_bytes = 512U << 20U; // only what is used takes memory
    using Task = std::packaged_task<void()>;
    Task task(work);
    const auto run = [](void* packaged) -> DWORD {
        (*static_cast<Task*>(packaged))();
        return 0;
    };
    const Handle thread(CreateThread(nullptr, reserved_bytes, run, &task, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
    if (thread)
        WaitForSingleObject(thread.get(), INFINITE);
    else
        task();
    task.get_future().get();
}

} // namespace rigscope::os
