#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "os/path.h"
#include "session/model_files.h"
#include "ui/application.h"

namespace rigscope::cli {

Result<> run_window(const Arguments& arguments) {
    if (arguments.files.size() == 1 && is_a_folder(os::path_from_utf8(arguments.files[0]))) {
        if (!arguments.options.empty())
            return fail("--{} is for a model, and {} is a folder", arguments.options[0].name,
                        shown(os::path_from_utf8(arguments.files[0])));
        return ui::run_application({call_of("browse", word_for_file(arguments.files[0]))});
    }
    // A mistyped name is answered in the terminal, without opening a window.
    for (const std::string& file : arguments.files) {
        const Result<std::string> start = read_file(os::path_from_utf8(file), 1);
        if (!start)
            return fail(start.error());
        if (start->empty())
            return fail("{}: the file is empty", printable(file));
    }
    return ui::run_application(arguments.files.empty() ? std::vector<Call>() : calls_to_prepare(arguments));
}

} // namespace rigscope::cli
