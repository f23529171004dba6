#include "cli/commands.h"

#include "base/files.h"
#include "base/text.h"
#include "cli/options.h"
#include "load/load.h"
#include "os/terminal.h"
#include "scene/timeline.h"
#include "session/operation.h"

#include <algorithm>
#include <cstdio>

namespace rigscope::cli {
namespace {

bool is_a_fix(const Call& call) {
    const OperationGroup& fixes = *std::ranges::find(operation_groups(), "Fixes", &OperationGroup::title);
    return std::ranges::count(fixes.operations, call.name, &Operation::name) > 0;
}

} // namespace

void print_warning(const Outcome::Warning& warning) {
    std::fputs(
        std::format("rigscope: warning: {}: {}\n", shown(warning.file.filename()), printable(warning.message)).c_str(),
        stderr);
}

Batch::Batch(Painter paint, OutputGuard guard_outputs, ImageCheck image_check)
    : session_({.load = child_process_loader({.image_check = image_check, .may_be_a_copy = true}),
                .paint = std::move(paint),
                .on_progress = [](int done, int total) { show_progress("rendered", done, total); },
                .guard_outputs = std::move(guard_outputs)}) {}

Result<> Batch::run(std::span<const Call> calls) {
    for (const Call& call : calls) {
        const Outcome outcome = session_.run(call);
        if (!outcome.result)
            return outcome.result;
        if (&call == &calls.back() || !is_a_fix(*std::next(&call))) // which may mend what they are about
            note_warnings_of_models();
        for (const Outcome::Warning& warning : outcome.warnings) {
            const bool is_of_output = !outcome.status.empty() && !outcome.replaced_scene;
            const auto says_the_same = [&](const Warning& kept) { return kept.warning.message == warning.message; };
            if (is_of_output || std::ranges::none_of(warnings_, says_the_same))
                warnings_.push_back({warning, is_of_output});
        }
        if (!outcome.answer.empty())
            print(outcome.answer + '\n');
        has_quit_ |= outcome.quits;
    }
    return {};
}

void Batch::note_warnings_of_models() {
    for (const Instance& instance : session_.scene().instances) {
        if (!seen_.insert(instance.library).second)
            continue;
        for (const rigscope::Warning& found : instance.warnings()) {
            const Outcome::Warning warning{instance.file.path, found.message};
            if (std::ranges::count(warnings_, warning, &Warning::warning) == 0)
                warnings_.push_back({warning});
        }
    }
}

std::vector<Outcome::Warning> Batch::take_warnings() {
    std::vector<Outcome::Warning> taken;
    std::ranges::transform(std::exchange(warnings_, {}), std::back_inserter(taken), &Warning::warning);
    return taken;
}

void Batch::print_warnings() {
    std::ranges::for_each(take_warnings(), print_warning);
}

void Batch::print_warnings_of_outputs() {
    std::erase_if(warnings_, [](const Warning& kept) { return !kept.is_of_output; });
    print_warnings();
}

Result<> prepare(Batch& batch, const Arguments& arguments) {
    return batch.run(calls_to_prepare(arguments));
}

Result<Scene> open_to_inspect(const std::filesystem::path& path, const Arguments& arguments) {
    std::vector<Call> calls = calls_of(OptionGroup::Import, arguments.options);
    calls.push_back(call_of("open", path, "--skip-bad-lines"));
    std::ranges::copy(calls_of(OptionGroup::Fix, arguments.options), std::back_inserter(calls));
    Batch batch;
    return batch.run(calls).transform([&] { return batch.session().scene(); });
}

std::vector<Outcome::Warning> take_warnings(Batch& batch, const Arguments& arguments) {
    std::vector<Outcome::Warning> warnings = batch.take_warnings();
    const Scene& scene = batch.session().scene();
    if (!calls_of(OptionGroup::Time, arguments.options).empty() && !scene.active_instance()->library->clips.empty() &&
        scene.active_instance()->clip() == nullptr && timeline_of(scene).duration_seconds == 0)
        warnings.push_back(
            {batch.session().main_file(), "no clip is chosen, so this is the rest pose; add --clip or --clip-index"});
    return warnings;
}

void print_warnings(Batch& batch, const Arguments& arguments) {
    std::ranges::for_each(take_warnings(batch, arguments), print_warning);
}

void show_progress(std::string_view verb, size_t done, size_t total) {
    const bool terminal = os::standard_error_is_terminal();
    if (total > 1 && (terminal || 10 * done / total != 10 * (done - 1) / total))
        std::fputs(
            std::format("rigscope: {} {} of {}{}", verb, done, total, terminal && done < total ? '\r' : '\n').c_str(),
            stderr);
}

void print(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
}

} // namespace rigscope::cli
