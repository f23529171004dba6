#include "cli/run.h"

int main(int argc, char** argv) {
    return rigscope::cli::run(argc, argv);
}
