#include "clips/takes_source.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"
#include "os/path.h"

namespace rigscope {
namespace {

namespace fs = std::filesystem;

fs::path in_any_case(const fs::path& path) {
    std::error_code error;
    if (fs::exists(path, error))
        return path;
    for (fs::directory_iterator entry(path.parent_path(), error), end; !error && entry != end; entry.increment(error)) {
        if (equal_ignoring_case(os::path_to_utf8(entry->path().filename()), os::path_to_utf8(path.filename())))
            return entry->path();
    }
    return path;
}

/// Most of them, so that one mistyped name still gets its message.
bool lists_bones_of(const std::string& text, const Model& model) {
    int balance = 0;
    size_t listed = 0;
    for (const Cut& cut : parse_takes(text).cuts) {
        for (const std::string& field : cut.bones)
            balance += bones_of_field(model.bones, field).empty() ? -1 : 1;
        listed += cut.bones.size();
    }
    return listed == 0 ? !model.clips.empty() : balance > 0;
}

} // namespace

Result<TakesSource> read_takes(const fs::path& path) {
    constexpr size_t largest = 16 << 20;
    const Result<std::string> bytes = read_file(path, largest);
    if (!bytes)
        return fail(bytes.error());
    const std::string text = decode_text_file(*bytes);
    if (bytes->size() == largest || text.contains('\0'))
        return fail("{}: this is not a text file of clips", shown(path));
    return TakesSource{full_path(path), true, text, text};
}

std::array<fs::path, 3> takes_places(const fs::path& model_path) {
    return {fs::path(model_path).replace_extension(".takes.def"), fs::path(model_path) += ".takes.def",
            model_path.parent_path() / "takes.def"};
}

TakesSource find_takes(const fs::path& model_path, const Model& model) {
    const std::array<fs::path, 3> places = takes_places(model_path);
    std::string problem;
    for (const fs::path& place : places) {
        const fs::path path = in_any_case(place);
        Result<TakesSource> source = read_takes(path);
        if (std::error_code unknown; !source && problem.empty() && fs::exists(fs::symlink_status(path, unknown)))
            problem = source.error().message;
        if (source && (place != places.back() || lists_bones_of(source->text, model))) {
            source->chosen = false;
            source->problem = problem;
            return *source;
        }
    }
    return {.path = places[0], .problem = problem};
}

} // namespace rigscope
