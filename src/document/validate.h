#pragma once

#include "document/document.h"
#include "errors/result.h"

namespace rigscope {

/// Whether a scene file can hold the document: every number within its limits, every id in its list, not too many
/// instances, and no cycle or overlong chain of attachments. The error names the member. A bone or a clip that a model
/// lacks is no fault. Instances that it shares with a `known_valid` document are not looked at again.
Result<> validate(const Document& document, const Document* known_valid = nullptr);

} // namespace rigscope
