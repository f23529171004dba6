#include "document/autosave.h"

#include "base/files.h"
#include "document/instance_files.h"
#include "os/file_stamp.h"
#include "os/path.h"
#include "os/process.h"

#include <algorithm>

namespace rigscope {
namespace {

namespace fs = std::filesystem;

// The notes that lie beside a copy.
constexpr const char* scene_path_extension = ".path";
constexpr const char* saved_text_extension = ".saved";

fs::path note_beside(const fs::path& copy, const char* extension) {
    return fs::path(copy).replace_extension(os::path_from_utf8(extension));
}

} // namespace

Autosave::Autosave(fs::path folder) : own_file_(std::move(folder)) {
    own_file_ /= os::path_from_utf8(os::process_token() + std::string(scene_extension));
}

Result<> Autosave::write_text(std::string_view text, const fs::path& scene_path, std::string_view saved_text) const {
    std::error_code ignored;
    fs::create_directories(own_file_.parent_path(), ignored);
    const auto write_note = [&](const char* extension, std::string_view note) {
        const fs::path path = note_beside(own_file_, extension);
        const Result<std::string> written = read_file(path);
        return written && *written == note ? Result<>() : write_file(path, note);
    };
    return write_note(scene_path_extension, os::path_to_utf8(scene_path))
        .and_then([&] { return write_note(saved_text_extension, saved_text); })
        .and_then([&] { return write_file(own_file_, text); });
}

std::vector<fs::path> Autosave::all_left_behind() const {
    std::multimap<std::chrono::system_clock::time_point, fs::path, std::greater<>> by_age;
    std::error_code error;
    for (fs::directory_iterator entry(own_file_.parent_path(), error), end; !error && entry != end;
         entry.increment(error)) {
        if (is_scene_file(*entry) && !os::process_is_running(os::path_to_utf8(entry->path().stem())))
            by_age.emplace(os::stamp_of(*entry).written, *entry);
    }
    std::vector<fs::path> copies;
    for (const auto& [written, path] : by_age)
        copies.push_back(path);
    return copies;
}

std::optional<fs::path> Autosave::left_behind() const {
    const std::vector<fs::path> copies = all_left_behind();
    return copies.empty() ? std::nullopt : std::optional(copies[0]);
}

fs::path Autosave::scene_path_of(const fs::path& copy) {
    return os::path_from_utf8(read_file(note_beside(copy, scene_path_extension)).value_or(""));
}

std::string Autosave::saved_text_of(const fs::path& copy) {
    return read_file(note_beside(copy, saved_text_extension)).value_or("");
}

void Autosave::discard(const fs::path& copy) {
    std::error_code ignored;
    for (const fs::path& file :
         {copy, note_beside(copy, scene_path_extension), note_beside(copy, saved_text_extension)})
        fs::remove(file, ignored);
}

} // namespace rigscope
