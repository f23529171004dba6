#include "cli/commands.h"
#include "cli/offscreen_painter.h"
#include "cli/options.h"

#include <future>

namespace rigscope::cli {

Result<> run_render(const Arguments& arguments) {
    OffscreenPainter offscreen;
    Batch batch(offscreen.painter());
    // The model loads while the driver starts.
    std::future<Result<>> preparing = std::async(std::launch::async, [&] { return prepare(batch, arguments); });
    Result<> started = offscreen.start();
    return preparing.get()
        .and_then([&] { return started; })
        .and_then([&] { return batch.run(call_of("render", word_for_file(arguments.output))); })
        .transform([&] { print_warnings(batch, arguments); });
}

} // namespace rigscope::cli
