#pragma once

#include <memory>

namespace rigscope {

/// A value whose copies share its memory until one of them is changed. So a history of documents holds only what
/// each step altered, and an unchanged part is recognised without being read.
template <typename T>
class Shared {
public:
    Shared(T value = {}) : value_(std::make_shared<T>(std::move(value))) {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }

    /// The reference is good until this is next copied.
    T& edit() {
        if (value_.use_count() > 1)
            value_ = std::make_shared<T>(*value_);
        return *value_;
    }

    bool shares_with(const Shared& other) const { return value_ == other.value_; }
    bool operator==(const Shared& other) const { return shares_with(other) || *value_ == *other.value_; }

private:
    std::shared_ptr<T> value_;
};

} // namespace rigscope
