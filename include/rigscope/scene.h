#pragma once

// A scene as the window shows it: instances with their clips, edits and drivers. Link rigscope::document.
//
// - `open_scene` takes a model or a .rigscope file, and imports in your process.
// - A Scene is a value of indices. You may change it, as long as each index stays within what it refers to.
// - `Evaluator::evaluate` depends only on the scene and `Scene::clock`. One thread uses an Evaluator at a time.
// - What the models lack for now stays in the scene's orphans, and `write_scene_file` writes it again. That replaces
//   the file in one step, and only after reading the text back.

#include "document/open.h"
#include "document/scene_file.h"
#include "scene/evaluate.h"
#include "scene/lookup.h"
#include "scene/timeline.h"
