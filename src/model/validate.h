#pragma once

#include "errors/result.h"
#include "model/model.h"

namespace rigscope {

/// Checks every promise that the headers of model/ make about indices, order, sizes and numbers, in time linear in
/// the model's size. It is safe on any value. The error names the first place that breaks one, as in
/// "mesh 2 'tread': point 14: its weights sum to 0.5".
///
/// Import gives only valid models, and the stages after it check nothing again. Call it on a model built in code.
Result<> validate(const Model& model);

} // namespace rigscope
