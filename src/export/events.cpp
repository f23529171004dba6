#include "export/events.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace rigscope {
namespace {

std::string events_text(const Model& flat) {
    using Json = nlohmann::ordered_json;
    Json clips = Json::array();
    for (const Clip& clip : flat.clips) {
        Json events = Json::array();
        for (const ClipEvent& event : clip.events)
            events.push_back({{"name", event.name},
                              {"time", event.time_seconds},
                              {"frame", std::round(clip.frame_at(event.time_seconds) * 1e6) / 1e6}});
        clips.push_back({{"name", clip.name},
                         {"duration", clip.duration_seconds},
                         {"frame_rate", clip.frame_rate},
                         {"first_frame", clip.first_frame},
                         {"events", std::move(events)}});
    }
    return Json{{"clips", std::move(clips)}}.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace

Result<Written> write_events(const Model& flat, const std::filesystem::path& path) {
    Written written;
    written.files.push_back({path, events_text(flat)});
    return written;
}

void add_events_file(const Model& flat, const std::filesystem::path& path, Written& written) {
    if (std::ranges::any_of(flat.clips, [](const Clip& clip) { return !clip.events.empty(); }))
        written.files.push_back({std::filesystem::path(path).replace_extension(".events.json"), events_text(flat)});
}

} // namespace rigscope
