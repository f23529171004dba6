#pragma once

#include <memory>

namespace rigscope::os {

void keep_until_thread_ends(std::shared_ptr<void> object);

/// The calling thread's own T, made when it is first asked for. `Use` tells apart two of one type.
///
/// It stands for `thread_local`, which the project must not use for anything with a destructor: MinGW frees such a
/// variable's memory before it destroys it, so a thread that ends corrupts the heap now and then.
template <typename T, typename Use = T>
T& per_thread() {
    thread_local T* own = nullptr;
    if (own == nullptr) [[unlikely]] {
        const auto made = std::make_shared<T>();
        keep_until_thread_ends(made);
        own = made.get();
    }
    return *own;
}

} // namespace rigscope::os
