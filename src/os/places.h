#pragma once

#include <filesystem>

namespace rigscope::os {

// Rigscope's own folders, which may not exist yet.

/// For settings: under XDG_CONFIG_HOME, or APPDATA on Windows.
std::filesystem::path config_folder();
/// For what it keeps between runs: under XDG_STATE_HOME, or LOCALAPPDATA.
std::filesystem::path state_folder();
/// For what it can make again: under XDG_CACHE_HOME, or LOCALAPPDATA.
std::filesystem::path cache_folder();

/// The bundled models: beside the program, or where it is installed.
std::filesystem::path samples_folder();
/// The fonts that come with a download which cannot ask a package manager for them.
std::filesystem::path fonts_folder();

std::filesystem::path home_folder();

} // namespace rigscope::os
