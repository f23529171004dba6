#pragma once

// Reading a model's file. Link rigscope::import.
//
// - `import_model` gives a valid Model or an error. Whatever it repaired or left out is in `Model::warnings`.
// - It works in your process, where a damaged file can make Assimp abort or hang. Import files that you do not trust
//   in a process of their own.
// - Several threads may import at once.

#include "import/import.h"
