#pragma once

#include "model/model.h"

#include <optional>
#include <utility>

// The text of a takes.def. docs/clips.md describes the format.
namespace rigscope {

/// One line's clip.
struct Cut {
    std::string name;
    double first_frame = 0;
    double last_frame = 0;
    std::vector<std::string> bones; ///< as written; none means all
    std::string take;               ///< empty for the first
    size_t line = 0;                ///< from 1; 0 if it is not in the text yet

    /// The line that gives the starting pose, and no clip.
    bool is_bind() const;
};

struct TakesFile {
    std::vector<Cut> cuts;
    std::vector<std::pair<size_t, std::string>> problems; ///< the lines that cannot be read, and why
};

/// Takes UTF-8 without a byte-order mark.
TakesFile parse_takes(std::string_view text);

// These leave every other line as it is.
/// Rewrites the cut's line and keeps its comment, or adds a line at the end, under an @take if it needs one.
std::string with_cut(std::string_view text, const Cut& cut, const std::string& first_take);
std::string without_cut(std::string_view text, const Cut& cut);

/// Joins what two sides did to `base`. Every line that either added stays, once if both did; a line that one removed
/// and the other left is gone; if both changed one line, both versions stay. Each cut keeps its take, with a further
/// @take line where it needs one. If both sides changed, the order and the line ends are those of `outside`.
/// Lines are compared as text, so merge before `plain_takes` respells them.
std::string merged_takes(std::string_view base, std::string_view edited, std::string_view outside);

/// Every cut with commas and with each of its bones spelled out, and every comment on a line of its own.
std::string plain_takes(std::string_view text, const Skeleton& bones);

/// The bones that one of a cut's bone fields means; none if there is no such bone.
std::vector<int> bones_of_field(const Skeleton& bones, std::string_view field);
/// The bone's name or, if others have it too, its path.
std::string field_of_bone(const Skeleton& bones, int bone);

} // namespace rigscope
