#include "os/posix/wording.h"

#include <cctype>
#include <cstring>
#include <system_error>

namespace rigscope::os {
namespace {

std::string lowered(std::string text) {
    for (char& letter : text)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

} // namespace

Error system_error(int number) {
    return {lowered(std::generic_category().message(number))};
}

std::string signal_name(int number) {
    return lowered(strsignal(number));
}

} // namespace rigscope::os
