#include "ui/settings.h"

#include "base/encoding.h"
#include "base/files.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace rigscope::ui {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;
constexpr size_t most_recent_files = 10;
constexpr std::array<const char*, 3> syntax_names{"glm", "xna", "json"};

Json read_object(const std::filesystem::path& file) {
    const Json json = Json::parse(without_byte_order_mark(read_file(file).value_or("")), nullptr, false, true);
    return json.is_object() ? json : Json::object();
}

template <typename Number>
void read_length(const Json& json, const char* name, Number& length, double least) {
    if (json.contains(name) && json[name].is_number())
        length = static_cast<Number>(std::clamp(json[name].get<double>(), least, 16384.0));
}

} // namespace

void Settings::add_recent(const std::filesystem::path& path) {
    const std::filesystem::path full = full_path(path);
    std::erase(recent_files, full);
    recent_files.insert(recent_files.begin(), full);
    recent_files.resize(std::min(recent_files.size(), most_recent_files));
}

Settings read_settings(const std::filesystem::path& file) {
    const Json json = read_object(file);
    Settings settings;
    read_length(json, "window_width", settings.window_size.x, 640);
    read_length(json, "window_height", settings.window_size.y, 400);
    read_length(json, "tree_width", settings.tree_width, 0);
    read_length(json, "properties_width", settings.properties_width, 0);
    read_length(json, "timeline_height", settings.timeline_height, 0);
    for (const Json& path : json.value("recent_files", Json::array())) {
        if (path.is_string() && settings.recent_files.size() < most_recent_files)
            settings.recent_files.push_back(path_from_text(path.get<std::string>()));
    }
    for (size_t i = 0; i < syntax_names.size(); ++i) {
        if (json.value("matrix_syntax", Json()) == syntax_names.at(i))
            settings.syntax = static_cast<Syntax>(i);
    }
    return settings;
}

Result<> write_settings(const std::filesystem::path& file, const Settings& settings) {
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    Json json = read_object(file);
    if (json.empty())
        std::filesystem::rename(file, std::filesystem::path(file) += ".bak", ignored);
    json.emplace("version", format_version);
    json.update({{"window_width", settings.window_size.x},
                 {"window_height", settings.window_size.y},
                 {"tree_width", settings.tree_width},
                 {"properties_width", settings.properties_width},
                 {"timeline_height", settings.timeline_height},
                 {"matrix_syntax", syntax_names.at(static_cast<size_t>(settings.syntax))},
                 {"recent_files", Json::array()}});
    for (const std::filesystem::path& path : settings.recent_files)
        json["recent_files"].push_back(path_to_text(path));
    return write_file(file, json.dump(2) + '\n');
}

} // namespace rigscope::ui
