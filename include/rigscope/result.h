#pragma once

// How Rigscope reports failure. Every target has it.
//
// - A function that can fail for a reason outside the program returns a `Result<T>`: the value, or an `Error` whose
//   message is one line for the user, naming the file and the cause. Dropping a Result unread is a compiler warning.
// - Bad input never throws. `Result::value()` throws if there is none.
// - Breaking a stated precondition is the caller's mistake. Builds with assertions abort; in others it is undefined.

#include "errors/result.h"
