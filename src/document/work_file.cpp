#include "document/work_file.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"
#include "document/members.h"
#include "document/scene_file.h"
#include "document/validate.h"

#include <format>

namespace rigscope {
namespace {

namespace fs = std::filesystem;
using schema::Json;
using schema::Refusal;

Json parse_json(std::string_view bytes) {
    constexpr int deepest = 32;
    const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
        if (depth > deepest)
            throw Refusal("it is nested too deeply to be a scene");
        return true;
    };
    try {
        return Json::parse(decode_text_file(std::string(bytes)), limit_depth, true, true);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what(); // after a code in brackets
        throw Refusal(std::format("it is not valid JSON: {}", message.substr(message.find("] ") + 2, 200)));
    }
}

void check_version(const Json& json) {
    if (!json.is_object() || !json.contains("version") || !json["version"].is_number() || json["version"] < 1)
        throw Refusal("it is not a Rigscope scene: it has no version");
    if (json["version"] > scene_format_version)
        throw Refusal(std::format("it is a version {} scene from a newer Rigscope, and this one reads up to version "
                                  "{}; update Rigscope to open it",
                                  json["version"].dump(), scene_format_version));
}

ParsedWork read_json(Json json, const fs::path& path) {
    check_version(json);
    json.erase("format");
    json.erase("version");
    // The first release saved through a link with paths from the link's own folder, so that is tried too.
    schema::Reading reading{.folders = {real_path(path).parent_path(), full_path(path).parent_path()}};
    ParsedWork parsed;
    Document& document = parsed.work.document;
    schema::work_record().read(json, parsed.work, reading);
    for (int i = 0; i < std::ssize(document.instances); ++i)
        document.instances[i].edit().id = {i};
    for (int i = 0; i < std::ssize(document.targets); ++i)
        document.targets[i].id = {i};

    if (const Result<> valid = validate(document); !valid)
        throw Refusal(valid.error().message);
    const schema::Ids ids(document);
    schema::Checking checking{ids};
    schema::work_record().check({.view = parsed.work.view}, checking);
    if (!reading.unknown_members.empty())
        parsed.notes.push_back(
            printable(std::format("ignored members that mean nothing here: {}", join(reading.unknown_members, ", "))));
    return parsed;
}

/// Puts each list of numbers on one line. Within text a line end is escaped, so these are all the layout's own.
std::string with_short_vectors(std::string_view indented) {
    std::string text;
    bool in_vector = false;
    for (const std::string_view line : split(indented, "\n")) {
        const std::string_view content = trim(line);
        const bool is_number = content.find_first_of("-0123456789") == 0;
        if (is_number || in_vector) {
            text.pop_back();
            text += is_number && in_vector ? " " : "";
        }
        text += is_number || in_vector ? content : line;
        text += '\n';
        in_vector = is_number;
    }
    return text;
}

std::vector<fs::path> files_named_by(Work work) {
    std::vector<fs::path> files;
    visit_references(work, {.file = [&](fs::path& path) { files.push_back(path); }});
    return files;
}

} // namespace

Result<ParsedWork> parse_work(std::string_view bytes, const fs::path& path) {
    if (bytes.empty())
        return fail("{}: the file is empty", shown(path));
    try {
        return read_json(parse_json(bytes), path);
    } catch (const Refusal& refusal) {
        return fail("{}: {}", shown(path), printable(refusal.what()));
    }
}

std::string work_text(const Work& work, const fs::path& folder) {
    const schema::Ids ids(work.document);
    int version = 1;
    Json members = schema::work_record().write(work, {.folder = folder, .ids = &ids, .version = &version});
    Json json{{"format", "rigscope-scene"}, {"version", version}};
    for (const auto& member : members.items())
        json[member.key()] = std::move(member.value());
    return with_short_vectors(json.dump(2, ' ', false, Json::error_handler_t::replace));
}

Result<std::string> verified_work_text(const Work& work, const fs::path& path) {
    std::string text = work_text(work, real_path(path).parent_path());
    const Result<ParsedWork> again = parse_work(text, path);
    if (!again)
        return fail("{}; it would not open again, so nothing was written", again.error().message);
    const std::vector<fs::path> meant = files_named_by(work);
    const std::vector<fs::path> found = files_named_by(again->work);
    for (size_t i = 0; i < std::min(meant.size(), found.size()); ++i) {
        if (std::error_code error;
            meant[i] != found[i] && !is_missing(meant[i]) && !fs::equivalent(meant[i], found[i], error))
            return fail("{}: it would not find {} again, so nothing was written", shown(path), shown(meant[i]));
    }
    return text;
}

} // namespace rigscope
