#include "os/windows/console_twin.h"

// rigscope.com, on Windows. A shell does not wait for a program that opens no console, as rigscope.exe is, so it would
// lose that one's exit status. For the word `rigscope` it finds this one first, and waits for it.
int main() {
    return rigscope::os::run_windowed_twin();
}
