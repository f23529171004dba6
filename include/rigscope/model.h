#pragma once

// A model as plain data. Link rigscope::model.
//
// - Numbers are in the file's own axes and units, which `Model::source` states. Only .X is mirrored, in z.
// - Every authored node is a bone. Bones stand depth first, so a parent comes before its children and a subtree is a
//   range. Links are indices, and `none` is no link.
// - In an imported model every index is valid, every number finite and every name UTF-8. `validate` checks that of a
//   model that you have built or changed.
// - Nothing changes a model after import, so any number of threads and instances may share one.

#include "model/model.h"
#include "model/validate.h"
