#pragma once

#include "model/image.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rigscope {

/// The first argument that makes the program write the `summary_bytes` of the file that the second names.
inline constexpr std::string_view summary_command = "--summary-worker";

/// What a list of files shows of one.
struct FileSummary {
    size_t bones = 0;
    size_t triangles = 0;
    size_t clips = 0;
    size_t errors = 0;
    size_t warnings = 0;
    std::string problem; ///< why the file cannot be read, on one line; then there is nothing else
    Image thumbnail;     ///< empty if none could be drawn
};

std::string summary_bytes(const FileSummary& summary);
/// Nothing if the bytes are cut short or damaged.
std::optional<FileSummary> parse_summary(std::string_view bytes);

/// Summaries on disk, a file for each. Any thread or process may use it, and a failure is only a miss.
class SummaryCache {
public:
    explicit SummaryCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Of the file as it is now, and of this version of the program.
    static std::string key_of(const std::filesystem::path& file);

    std::optional<FileSummary> find(const std::string& key) const;
    void store(const std::string& key, std::string_view bytes) const;
    /// Removes those that were used longest ago, until the rest fit.
    void trim(uintmax_t most_bytes) const;

private:
    std::filesystem::path place_of(const std::string& key) const;

    std::filesystem::path folder_;
};

} // namespace rigscope
