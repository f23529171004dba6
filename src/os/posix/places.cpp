#include "os/places.h"

#include "os/environment.h"
#include "os/process.h"

namespace rigscope::os {
namespace {

namespace fs = std::filesystem;

fs::path folder_from(const char* variable, const fs::path& fallback) {
    const fs::path folder = environment_variable(variable).value_or("");
    return folder.is_absolute() ? folder : fallback;
}

} // namespace

fs::path home_folder() {
    return folder_from("HOME", "/");
}

fs::path config_folder() {
    return folder_from("XDG_CONFIG_HOME", home_folder() / ".config") / "rigscope";
}

fs::path state_folder() {
    return folder_from("XDG_STATE_HOME", home_folder() / ".local/state") / "rigscope";
}

fs::path cache_folder() {
    return folder_from("XDG_CACHE_HOME", home_folder() / ".cache") / "rigscope";
}

fs::path samples_folder() {
    const fs::path beside = program_path().parent_path();
    std::error_code error;
    const fs::path built = fs::canonical(beside / "samples", error);
    return error ? beside.parent_path() / "share/rigscope/samples" : built;
}

fs::path fonts_folder() {
    return program_path().parent_path().parent_path() / "share/rigscope/fonts";
}

} // namespace rigscope::os
