#include "ui/findings.h"

#include "platform/window.h"
#include "scene/lookup.h"

namespace rigscope::ui {

Findings::Checked Findings::check_and_suggest(const Instance& instance) {
    Checked checked{.review = review(instance), .model = instance.model, .clip_names = clip_names(*instance.library)};
    for (size_t place = 0; place < checked.review.findings.size(); ++place) {
        if (std::optional<Remedy> remedy = remedy_for(checked.review.findings[place], instance))
            checked.suggestions.push_back({place, checked.review.findings[place], std::move(*remedy)});
    }
    return checked;
}

std::span<const Finding> Findings::of(const Instance& instance) {
    if (result_.valid() && result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        known_ = result_.get();
    if (checked_.lock() != instance.library && !result_.valid()) {
        checked_ = instance.library;
        std::packaged_task<Checked()> task([instance] { return check_and_suggest(instance); });
        result_ = task.get_future();
        worker_ = std::async(std::launch::async, [task = std::move(task)]() mutable {
            task();
            Window::wake();
        });
    }
    return result_.valid() ? std::span<const Finding>() : known_.review.findings;
}

bool Findings::knows(const Instance& instance, int clip) const {
    return clip != none && clip < std::ssize(known_.clip_names) && known_.model.lock() == instance.model &&
           known_.clip_names[clip] == instance.library->clips[clip].clip->name;
}

std::vector<const Finding*> Findings::in_clip(const Instance& instance, int clip) const {
    std::vector<const Finding*> found;
    if (!knows(instance, clip))
        return found;
    for (const Finding& finding : known_.review.findings) {
        if (finding.moment && finding.moment->clip == clip)
            found.push_back(&finding);
    }
    return found;
}

const Gait* Findings::gait_of(const Instance& instance, int clip) const {
    return knows(instance, clip) ? &known_.review.gaits[clip] : nullptr;
}

} // namespace rigscope::ui
