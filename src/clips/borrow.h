#pragma once

#include "model/model.h"

#include <map>

// Clips from another file, fitted to a model.
namespace rigscope {

/// The user's choices: for a bone's name in the other file, its name in the model, or "" to leave it out.
using BonePairs = std::map<std::string, std::string>;

/// For each bone of `other`, the model's bone or `none`. Names match exactly, else without namespaces and case.
std::vector<int> match_bones(const Model& other, const Model& model, const BonePairs& pairs);

/// The model's morph of the same name, or `none`.
int match_morph(const Model& other, const Model& model, int morph);

/// The other file's clips on the model's bones, in the model's units and axes.
std::vector<Clip> borrow_clips(const Model& other, const Model& model, std::span<const int> matches);

/// The bones of `other` that a clip moves and that have no match.
std::vector<int> unmatched_bones(const Model& other, std::span<const int> matches);

} // namespace rigscope
