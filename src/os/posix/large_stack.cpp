#include "os/large_stack.h"

#include <pthread.h>

#include <future>

namespace rigscope::os {

void run_on_large_stack(const std::function<void()>& work) {
    constexpr size_t stack_bytes = 512 << 20; // only what is used takes memory
    std::packaged_task<void()> task(work);
    const auto run = [](void* packaged) -> void* {
        (*static_cast<std::packaged_task<void()>*>(packaged))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    if (pthread_t thread = 0; pthread_create(&thread, &attributes, run, &task) == 0)
        pthread_join(thread, nullptr);
    else
        task();
    pthread_attr_destroy(&attributes);
    task.get_future().get();
}

} // namespace rigscope::os
