#pragma once

#include "export/writers.h"

namespace rigscope {

/// The clips with their frames and events, for a game to read.
Result<Written> write_events(const Model& flat, const std::filesystem::path& path);

/// For a format that has no place for events: if a clip has any, they go into NAME.events.json beside the file.
void add_events_file(const Model& flat, const std::filesystem::path& path, Written& written);

} // namespace rigscope
