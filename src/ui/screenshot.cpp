#include "ui/screenshot.h"

#include "base/files.h"
#include "image/png.h"
#include "os/path.h"
#include "os/places.h"

namespace rigscope::ui {

void save_screenshot(const std::filesystem::path& model, const Image& picture, Messages& messages) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path pictures = os::home_folder() / "Pictures";
    const fs::path folder = fs::is_directory(pictures, error) ? pictures : fs::current_path(error);
    fs::path path;
    for (int number = 1; path.empty() || fs::exists(path, error); ++number)
        path = folder / os::path_from_utf8(std::format("{}-{:03}.png", os::path_to_utf8(model.stem()), number));
    if (const Result<> written = write_png(path, picture))
        messages.status = std::format("Saved {}", shown(path));
    else
        messages.error = written.error().message;
}

} // namespace rigscope::ui
