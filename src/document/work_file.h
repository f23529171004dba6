#pragma once

#include "document/document.h"
#include "errors/result.h"

// The scene file, which docs/scene-files.md describes.
namespace rigscope {

struct ParsedWork {
    Work work;                      ///< its document is valid
    std::vector<std::string> notes; ///< on members that mean nothing
};

/// Paths in the text are relative to the folder of `path`, or of the file that it is a link to. Errors name `path`.
Result<ParsedWork> parse_work(std::string_view bytes, const std::filesystem::path& path);

/// Paths are relative to `folder`, or absolute if it is empty. See `as_saved` for the references.
std::string work_text(const Work& work, const std::filesystem::path& folder);

/// The text for a file at `path`, once it has been read back and found to open, and to name the same files.
Result<std::string> verified_work_text(const Work& work, const std::filesystem::path& path);

} // namespace rigscope
