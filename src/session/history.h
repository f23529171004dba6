#pragma once

#include "document/document.h"

#include <deque>

namespace rigscope {

/// Undo and redo, as documents that share their unchanged instances. No change needs code of its own to be undoable.
class DocumentHistory {
public:
    static constexpr size_t most_steps = 300;

    explicit DocumentHistory(Document first = {}) : states_{std::move(first)} {}

    const Document& current() const { return states_[current_]; }
    /// Makes a step, unless the document is the current one.
    void record(const Document& document);

    bool can_undo() const { return current_ > 0; }
    bool can_redo() const { return current_ + 1 < states_.size(); }
    const Document& undo();
    const Document& redo();

    /// Changes each instance of every step. Those that steps share are changed once, and stay shared.
    void rewrite(const std::function<void(Shared<InstanceEntry>&)>& change);

private:
    std::deque<Document> states_;
    size_t current_ = 0;
};

} // namespace rigscope
