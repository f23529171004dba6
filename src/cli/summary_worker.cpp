#include "base/files.h"
#include "cli/commands.h"
#include "load/summary.h"
#include "os/limits.h"
#include "os/path.h"

#include <algorithm>

namespace rigscope::cli {
namespace {

constexpr int thumbnail_side = 192;

FileSummary summarize(const std::filesystem::path& file) {
    Batch batch;
    if (const Result<> opened = batch.run(call_of("open", file)); !opened) {
        const std::string& message = opened.error().message;
        const std::string name = shown(file) + ": "; // the list has it already
        return {.problem = message.substr(message.starts_with(name) ? name.size() : 0)};
    }
    const Instance& instance = *batch.session().scene().active_instance();
    const std::vector<Finding> findings = check(instance);
    const auto count_of = [&](Severity severity) {
        return static_cast<size_t>(std::ranges::count(findings, severity, &Finding::severity));
    };
    FileSummary summary{.bones = instance.model->bones.size(),
                        .triangles = triangle_count(*instance.model),
                        .clips = instance.library->clips.size(),
                        .errors = count_of(Severity::Error),
                        .warnings = count_of(Severity::Warning)};
    summary.thumbnail = thumbnail_of(batch.session(), thumbnail_side).value_or(Image());
    return summary;
}

} // namespace

void run_summary_worker(const std::string& file) {
    os::lower_priority();
    os::forbid_crash_dumps();
    print(summary_bytes(summarize(os::path_from_utf8(file))));
}

} // namespace rigscope::cli
