#pragma once

#include "inspect/review.h"
#include "session/remedies.h"

#include <future>

namespace rigscope::ui {

/// A finding that a call can do away with.
struct Suggestion {
    size_t place = 0; ///< among the findings
    Finding finding;
    Remedy remedy;
};

/// The findings of one model with its clips. Checking motion can take a while, so it is done on another thread.
class Findings {
public:
    /// Empty until they are known; the window is woken then.
    std::span<const Finding> of(const Instance& instance);
    /// While it is checking, these are the earlier model's, so that what lies below them in a panel holds still.
    std::span<const Suggestion> suggestions() const { return known_.suggestions; }
    bool is_checking() const { return result_.valid(); }

    // While it is checking changed clips, these are of the clips as they were, so that the timeline does not flicker.
    std::vector<const Finding*> in_clip(const Instance& instance, int clip) const;
    /// Null until it is known, and for `none`.
    const Gait* gait_of(const Instance& instance, int clip) const;

private:
    struct Checked {
        Review review;
        std::vector<Suggestion> suggestions;
        std::weak_ptr<const Model> model;
        std::vector<std::string> clip_names;
    };

    bool knows(const Instance& instance, int clip) const;
    static Checked check_and_suggest(const Instance& instance);

    std::weak_ptr<const ClipLibrary> checked_;
    Checked known_;
    std::future<Checked> result_;
    std::future<void> worker_; ///< it wakes the window once the result is there
};

} // namespace rigscope::ui
