#include "os/environment.h"

#include <gmock/gmock.h>

int main(int argc, char** argv) {
    rigscope::os::set_environment_default("RC_PARAMS",
                                          "seed=20240229 max_success=200"); // the environment may choose another seed
    testing::InitGoogleMock(&argc, argv);
    return RUN_ALL_TESTS();
}
