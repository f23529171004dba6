#include "session/journal.h"

#include "session/operation.h"

#include <algorithm>

namespace rigscope {
namespace {

const Operation& operation_of(const Call& call) {
    return *find_operation(call.name).value();
}

std::string subject_of(const Call& call) {
    const Overrides overrides = operation_of(call).overrides;
    if (overrides == Overrides::Nothing)
        return "";
    std::string subject = call.name;
    if (overrides == Overrides::SameFirstWord && !call.words.empty())
        subject += '\n' + call.words[0];
    for (size_t i = 0; overrides == Overrides::SameAddresses && i < call.words.size(); ++i)
        subject += '\n' + call.words[i].substr(0, call.words[i].find('='));
    return subject;
}

} // namespace

void Journal::add(const Call& call, bool changed_document, bool stays) {
    Line line{call, stays ? "" : subject_of(call), changed_document};
    // Lines that set different things outright may swap places, so the search looks past them. It stops at an earlier
    // undo step, which must stay a step.
    for (auto earlier = lines_.rbegin(); !line.subject.empty() && earlier != lines_.rend(); ++earlier) {
        if (earlier->subject.empty() || (earlier->changed_document && !earlier->in_open_step))
            break;
        if (earlier->subject == line.subject) {
            line.changed_document |= earlier->changed_document;
            lines_.erase(std::next(earlier).base());
            break;
        }
        // It may have changed nothing only because of the line that would go.
        if (line.changed_document && !earlier->changed_document && earlier->call.name == call.name)
            break;
    }
    lines_.push_back(std::move(line));
}

void Journal::end_step() {
    const auto step = std::find_if(lines_.rbegin(), lines_.rend(), [](const Line& line) { return !line.in_open_step; });
    const auto first = std::find_if(step.base(), lines_.end(), [](const Line& line) { return line.changed_document; });
    const bool several = std::count_if(first, lines_.end(), [](const Line& line) { return line.changed_document; }) > 1;
    std::for_each(step.base(), lines_.end(), [](Line& line) { line.in_open_step = false; });
    if (several) {
        lines_.insert(first, {.call = {"begin"}, .in_open_step = false});
        lines_.push_back({.call = {"end"}, .in_open_step = false});
    }
}

void Journal::cancel_step() {
    const auto is_a_change = [](const Line& line) { return line.in_open_step && line.changed_document; };
    // A plain line sets either the document or the view, outright.
    const auto is_plain = [](const Line& line) {
        return !line.in_open_step || (!line.subject.empty() &&
                                      line.changed_document != (operation_of(line.call).overrides == Overrides::Any));
    };
    if (std::ranges::all_of(lines_, is_plain))
        std::erase_if(lines_, is_a_change);
    else if (std::ranges::any_of(lines_, is_a_change))
        add({"cancel"}, true);
}

void Journal::begin_again() {
    std::erase_if(lines_, [](const Line& line) { return !operation_of(line.call).outlasts_scene; });
    time_seconds_ = 0;
}

void Journal::catch_up_with(double time_seconds) {
    if (std::exchange(time_seconds_, time_seconds) != time_seconds)
        add(call_of("time", time_seconds), false);
}

std::vector<Call> Journal::calls() const {
    std::vector<Call> calls(lines_.size());
    std::ranges::transform(lines_, calls.begin(), &Line::call);
    return calls;
}

} // namespace rigscope
