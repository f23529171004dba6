#include "base/files.h"
#include "export/export.h"

namespace rigscope {

Result<> check_not_an_input(const Scene& scene, const std::filesystem::path& path) {
    std::error_code error;
    for (const std::filesystem::path& input : files_behind(scene)) {
        if (std::filesystem::equivalent(path, input, error))
            return fail("{}: this is the model or one of its files; choose another name", shown(path));
    }
    return {};
}

Result<> write_output(const Scene& scene, const std::filesystem::path& path, std::string_view bytes) {
    return check_not_an_input(scene, path).and_then([&] { return write_file(path, bytes); });
}

} // namespace rigscope
