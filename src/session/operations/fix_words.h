#pragma once

#include "model/material.h"
#include "session/parameters.h"

// The parameters of the fixes.
namespace rigscope::operations {

using WordPair = std::pair<std::string, std::string>;

/// `form` is like "BONE=NAME". Only the first part may hold an =.
Parameter<WordPair> word_pair(const char* form);

struct NamedPoint {
    std::string name;
    glm::vec3 point;
};

/// The point follows the last `mark`.
Parameter<NamedPoint> named_point(const char* form, char mark);

Parameter<double> above_zero(const char* name);

struct TextureChoice {
    std::string material;
    MapKind map = MapKind::Diffuse;
    std::optional<std::filesystem::path> file;
};

/// MATERIAL[:MAP]=FILE. The file may also be a word of its own, or be left out.
Parameter<TextureChoice> texture_choice();

} // namespace rigscope::operations
