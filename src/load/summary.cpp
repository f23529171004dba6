#include "load/summary.h"

#include "base/files.h"
#include "base/text.h"
#include "base/version.h"
#include "image/decode.h"
#include "image/png.h"
#include "os/file_stamp.h"
#include "os/path.h"

#include <algorithm>
#include <sstream>

namespace rigscope {

namespace fs = std::filesystem;

// A line of numbers that ends with the picture's length, a line for the problem, and the picture as a PNG.
std::string summary_bytes(const FileSummary& summary) {
    const std::string picture = summary.thumbnail.pixels.empty() ? "" : encode_png(summary.thumbnail);
    return std::format("{} {} {} {} {} {}\n{}\n", summary.bones, summary.triangles, summary.clips, summary.errors,
                       summary.warnings, picture.size(), printable(summary.problem)) +
           picture;
}

std::optional<FileSummary> parse_summary(std::string_view bytes) {
    std::istringstream stream{std::string(bytes)};
    FileSummary summary;
    size_t picture_size = 0;
    stream >> summary.bones >> summary.triangles >> summary.clips >> summary.errors >> summary.warnings >> picture_size;
    if (stream.get() != '\n' || !std::getline(stream, summary.problem).good())
        return std::nullopt;
    const std::string_view picture = bytes.substr(static_cast<size_t>(stream.tellg()));
    if (picture.size() != picture_size)
        return std::nullopt;
    if (picture.empty())
        return summary;
    Result<MipChain> levels = decode_image(picture);
    if (!levels)
        return std::nullopt;
    summary.thumbnail = std::move(levels->front());
    return summary;
}

std::string SummaryCache::key_of(const fs::path& file) {
    const os::FileStamp stamp = os::stamp_of(file);
    return std::format("{} {} {} {}\n", version(), stamp.size_bytes, stamp.written.time_since_epoch().count(),
                       path_to_text(file));
}

fs::path SummaryCache::place_of(const std::string& key) const {
    return folder_ / os::path_from_utf8(std::format("{:016x}.summary", std::hash<std::string>()(key)));
}

std::optional<FileSummary> SummaryCache::find(const std::string& key) const {
    const Result<std::string> bytes = read_file(place_of(key));
    if (!bytes || !bytes->starts_with(key))
        return std::nullopt;
    std::error_code ignored;
    fs::last_write_time(place_of(key), fs::file_time_type::clock::now(), ignored);
    return parse_summary(std::string_view(*bytes).substr(key.size()));
}

void SummaryCache::store(const std::string& key, std::string_view bytes) const {
    std::error_code ignored;
    fs::create_directories(folder_, ignored);
    [[maybe_unused]] const Result<> written = write_file(place_of(key), key + std::string(bytes));
}

void SummaryCache::trim(uintmax_t most_bytes) const {
    std::vector<std::tuple<fs::file_time_type, uintmax_t, fs::path>> stored;
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error)) {
        std::error_code gone;
        const uintmax_t size = entry->file_size(gone);
        if (!gone && entry->path().extension() == ".summary")
            stored.emplace_back(entry->last_write_time(gone), size, entry->path());
    }
    std::ranges::sort(stored, std::greater());
    uintmax_t total = 0;
    for (const auto& [used, size, path] : stored) {
        total += size;
        if (total > most_bytes)
            fs::remove(path, error);
    }
}

} // namespace rigscope
