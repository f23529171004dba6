#pragma once

#include <string>
#include <string_view>

// What the first bytes of a file tell. Assimp goes by the extension, and failing that by guesses that any text may fit.
namespace rigscope::assimp {

/// The extension, with its dot, of the format that these bytes surely begin; or empty.
std::string_view extension_by_signature(std::string_view start);

/// Throws ReadError for a format or a version that is known and not read.
void refuse_unread_format(std::string_view start, std::string_view extension);

/// Why a file of Assimp's formats was refused, given Assimp's own words.
std::string cause_of_refusal(std::string_view start, std::string_view extension, std::string_view reason);

} // namespace rigscope::assimp
