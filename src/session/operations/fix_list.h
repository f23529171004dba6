#pragma once

#include "session/operations/groups.h"

// The active instance's list of fixes. Its copies that have the same fixes go along with it.
namespace rigscope::operations {

void change_fixed_alike(Task& task, const std::function<void(InstanceEntry&)>& change);

void set_fixes(Task& task, const std::vector<Fix>& fixes);
/// It fails if the fix cannot be applied.
Result<> add_fix(Task& task, const Fix& fix);

/// The bones that the document has a setting on, or hangs something on.
std::set<int> bones_in_use(Task& task);

} // namespace rigscope::operations
