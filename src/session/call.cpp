#include "session/call.h"

#include "base/files.h"

namespace rigscope {

std::string to_word(const glm::vec3& vector) {
    return std::format("{},{},{}", to_word(vector.x), to_word(vector.y), to_word(vector.z));
}

std::string to_word(const std::filesystem::path& path) {
    return path_to_text(path);
}

} // namespace rigscope
