// Assimp 5.2 leaks its own copy of the morph keys of each FBX that it reads, even in a program that does nothing else.
// Its library has no names of functions, so only all that it allocates can be left out of LeakSanitizer's report.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the name that LeakSanitizer calls
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libassimp.so\n";
}
