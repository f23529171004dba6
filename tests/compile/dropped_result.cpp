// dropped_result.cmake compiles this with each of several statements.
#include "errors/result.h"

rigscope::Result<> save();
rigscope::Result<int> count();

void caller() {
    STATEMENT;
}
