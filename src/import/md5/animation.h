#pragma once

#include "import/draft.h"
#include "import/word_reader.h"

namespace rigscope::md5 {

inline constexpr std::string_view punctuation = "{}()";

/// Reads the version and the command line that both kinds of file begin with.
void read_header(WordReader& words);

/// "( x y z ) ( x y z )": a position, and a rotation without its w.
std::array<float, 6> read_joint_numbers(WordReader& words);
glm::vec3 read_bracketed_vector(WordReader& words);
BoneTransform to_transform(const std::array<float, 6>& numbers);

/// Reads a joint's parent, which stands before the joint.
int read_parent(WordReader& words, size_t joint);

/// Adds the joints in their base frame and one clip to an empty draft. The header has been read.
void read_animation(WordReader& words, Draft& draft);

} // namespace rigscope::md5
