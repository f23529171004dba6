#include "os/path.h"

namespace rigscope::os {

std::filesystem::path path_from_utf8(std::string_view text) {
    return text;
}

std::string path_to_utf8(const std::filesystem::path& path) {
    return path.native();
}

std::string path_to_native_utf8(const std::filesystem::path& path) {
    return path.native();
}

std::filesystem::path full_path(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(path, error);
    // Links among the folders are followed, so that `..` means what it means to the system.
    const std::filesystem::path folder = std::filesystem::weakly_canonical(absolute.parent_path(), error);
    return (error ? absolute : folder / absolute.filename()).lexically_normal();
}

std::filesystem::path path_from_folder(const std::filesystem::path& folder, const std::filesystem::path& path) {
    return folder / path;
}

std::filesystem::path way_from_folder(const std::filesystem::path& folder, const std::filesystem::path& path) {
    return path.lexically_proximate(folder);
}

std::filesystem::path follow_links(std::filesystem::path path) {
    constexpr int longest_chain = 64; // more than any system follows
    for (int followed = 0; followed < longest_chain; ++followed) {
        std::error_code not_a_link;
        const std::filesystem::path target = std::filesystem::read_symlink(path, not_a_link);
        if (not_a_link)
            break;
        path = path.parent_path() / target;
    }
    return path;
}

} // namespace rigscope::os
