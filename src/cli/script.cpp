#include "session/script.h"

#include "base/encoding.h"
#include "base/files.h"
#include "cli/commands.h"
#include "cli/offscreen_painter.h"
#include "os/path.h"
#include "os/terminal.h"
#include "session/operation.h"

namespace rigscope::cli {

Result<> run_script(const Arguments& arguments) {
    const bool is_piped = arguments.files[0] == "-";
    const std::filesystem::path path = os::path_from_utf8(arguments.files[0]);
    const Result<std::string> bytes = is_piped ? os::read_standard_input() : read_file(path);
    if (!bytes)
        return fail(bytes.error());
    const std::string name = is_piped ? "standard input" : shown(path);
    const std::string text = decode_text_file(*bytes);
    if (text.contains('\0'))
        return fail("{}: this is not a script, which is text with an operation on each line", name);

    OffscreenPainter offscreen;
    Batch batch(offscreen.painter());
    ScriptReader reader(text, is_piped ? std::filesystem::path() : real_path(path).parent_path());
    while (!batch.has_quit()) {
        const Result<std::optional<Call>> call = reader.next();
        if (call && !*call)
            break;
        if (const Result<> done = call.and_then([&](const std::optional<Call>& c) { return batch.run(*c); }); !done) {
            batch.print_warnings_of_outputs();
            return fail("{}: line {}: {}", name, reader.line_number(), done.error().message);
        }
    }
    batch.print_warnings();
    return {};
}

std::string operations_help() {
    constexpr size_t column = 34;
    std::string text;
    for (const OperationGroup& group : operation_groups()) {
        text += std::format("\n\n{}:", group.title);
        for (const Operation& operation : group.operations) {
            const std::string usage = operation.usage();
            const std::string gap = usage.size() < column ? "" : '\n' + std::string(column + 2, ' ');
            text += std::format("\n  {:<{}}{}{}", usage, column, gap, operation.help);
        }
    }
    return text;
}

} // namespace rigscope::cli
