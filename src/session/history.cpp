#include "session/history.h"

#include "errors/assert.h"

namespace rigscope {

void DocumentHistory::record(const Document& document) {
    if (document == current())
        return;
    states_.resize(current_ + 1);
    states_.push_back(document);
    if (states_.size() > most_steps + 1)
        states_.pop_front();
    current_ = states_.size() - 1;
}

const Document& DocumentHistory::undo() {
    RIGSCOPE_ASSERT(can_undo());
    return states_[--current_];
}

const Document& DocumentHistory::redo() {
    RIGSCOPE_ASSERT(can_redo());
    return states_[++current_];
}

void DocumentHistory::rewrite(const std::function<void(Shared<InstanceEntry>&)>& change) {
    struct Rewritten {
        Shared<InstanceEntry> before; ///< held, so that its address stays its own
        Shared<InstanceEntry> after;
    };
    std::unordered_map<const InstanceEntry*, Rewritten> done;
    for (Document& state : states_) {
        for (Shared<InstanceEntry>& entry : state.instances) {
            const auto [known, is_new] = done.try_emplace(&*entry, Rewritten{entry, entry});
            if (is_new)
                change(known->second.after);
            entry = known->second.after;
        }
    }
}

} // namespace rigscope
