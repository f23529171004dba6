#include "os/places.h"

#include "os/environment.h"
#include "os/path.h"
#include "os/process.h"
#include "os/windows/system.h"

#include <shlobj.h>

namespace rigscope::os {
namespace {

/// The variable comes first, so that a portable setup or a test can move the folder.
std::filesystem::path known_folder(const char* variable, const KNOWNFOLDERID& folder) {
    if (const std::string set = environment_variable(variable).value_or(""); !set.empty())
        return path_from_utf8(set);
    wchar_t* text = nullptr;
    std::filesystem::path path = SUCCEEDED(SHGetKnownFolderPath(folder, 0, nullptr, &text)) ? text : L"";
    CoTaskMemFree(text);
    return path;
}

} // namespace

std::filesystem::path home_folder() {
    return known_folder("USERPROFILE", FOLDERID_Profile);
}

std::filesystem::path config_folder() {
    return known_folder("APPDATA", FOLDERID_RoamingAppData) / "Rigscope";
}

std::filesystem::path state_folder() {
    return known_folder("LOCALAPPDATA", FOLDERID_LocalAppData) / "Rigscope";
}

std::filesystem::path cache_folder() {
    return state_folder() / "cache";
}

std::filesystem::path samples_folder() {
    return program_path().parent_path() / "samples";
}

std::filesystem::path fonts_folder() {
    return program_path().parent_path() / "fonts";
}

} // namespace rigscope::os
