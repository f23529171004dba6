#include "import/assimp/files.h"

#include "base/encoding.h"
#include "base/files.h"
#include "import/assimp/plain_obj.h"
#include "os/path.h"

#include <assimp/MemoryIOWrapper.h>

#include <algorithm>
#include <array>
#include <memory>

namespace rigscope::assimp {
namespace {

namespace fs = std::filesystem;

/// A base, so that the text is there before the stream that refers to it.
struct HeldText {
    std::string held;
};

class TextStream : private HeldText, public Assimp::MemoryIOStream {
public:
    explicit TextStream(std::string content)
        : HeldText{std::move(content)}, MemoryIOStream(reinterpret_cast<const uint8_t*>(held.data()), held.size()) {}
};

bool is_text_format(std::string_view extension) {
    constexpr std::array<std::string_view, 19> extensions{".obj", ".mtl", ".ac",  ".acc",     ".ac3d", ".ase", ".ask",
                                                          ".csm", ".irr", ".lws", ".irrmesh", ".nff",  ".off", ".ogex",
                                                          ".raw", ".uc",  ".x3d", ".xgl",     ".xml"};
    return std::ranges::count(extensions, extension) > 0;
}

} // namespace

void note_other_files(const FileRequests& requests, Draft& draft) {
    const auto is_library = [](const std::string& name) { return lower_extension(os::path_from_utf8(name)) == ".mtl"; };
    for (const std::string& name : requests.opened)
        draft.source.other_files.push_back(os::path_to_utf8(full_path(os::path_from_utf8(name))));
    // Assimp tries each name in several spellings, and then the model's own.
    if (const auto missing = std::ranges::find_if(requests.missing, is_library);
        missing != requests.missing.end() && std::ranges::none_of(requests.opened, is_library))
        draft.warn("not-read", std::format("its materials are missing: '{}' was not found",
                                           shown(os::path_from_utf8(*missing).filename())));
}

fs::path ModelFiles::path_of(const char* name) const {
    return name == alias_ ? model_ : os::path_from_utf8(name);
}

bool ModelFiles::Exists(const char* name) const {
    std::error_code unknown;
    return fs::is_regular_file(path_of(name), unknown);
}

Assimp::IOStream* ModelFiles::Open(const char* name, const char* mode) {
    const bool exists = Exists(name);
    if (!exists) {
        requests_.missing.emplace_back(name);
        return nullptr;
    }
    if (name != alias_)
        requests_.opened.insert(name);
    const std::string extension = lower_extension(os::path_from_utf8(name));
    if (!is_text_format(extension))
        return DefaultIOSystem::Open(os::path_to_utf8(path_of(name)).c_str(), mode);
    Result<std::string> bytes = read_file(path_of(name));
    if (!bytes)
        return nullptr;
    std::string content = without_byte_order_mark(std::move(*bytes));
    if (extension == ".obj" || extension == ".mtl")
        content = plain_obj(content);
    return std::make_unique<TextStream>(std::move(content)).release();
}

} // namespace rigscope::assimp
