#include "session/operations/fix_words.h"

#include "base/text.h"
#include "fixes/texture.h"

#include <algorithm>

namespace rigscope::operations {
namespace {

Result<WordPair> split_at_last(std::string_view text, char mark, std::string_view form) {
    const size_t at = text.rfind(mark);
    if (at == std::string_view::npos)
        return fail("'{}' is not like {}", printable(text), form);
    return WordPair(text.substr(0, at), text.substr(at + 1));
}

/// A material's own name may hold a colon too.
TextureChoice material_and_map(std::string_view text, std::optional<std::filesystem::path> file) {
    const size_t colon = text.rfind(':');
    const auto* const map = std::ranges::find(map_names, text.substr(colon + 1));
    if (colon == std::string_view::npos || map == map_names.end())
        return {std::string(text), MapKind::Diffuse, std::move(file)};
    return {std::string(text.substr(0, colon)), static_cast<MapKind>(map - map_names.begin()), std::move(file)};
}

Result<TextureChoice> take_texture_choice(Words& words) {
    if (words.rest.empty())
        return fail("it needs MATERIAL=FILE");
    std::string& text = std::exchange(words.rest, words.rest.subspan(1))[0];
    const size_t mark = text.find('=');
    if (const Result<> valid = validate_utf8(text.substr(0, mark)); !valid)
        return fail(valid.error());
    if (mark == std::string::npos || !words.rest.empty())
        return maybe(file()).take(words).transform(std::bind_front(material_and_map, text));

    std::string path_word = text.substr(mark + 1);
    Words path_words{{&path_word, 1}, words.folder};
    return file().take(path_words).transform([&](const std::filesystem::path& path) {
        text = text.substr(0, mark + 1) + path_word;
        return material_and_map(text.substr(0, mark), path);
    });
}

} // namespace

Parameter<WordPair> word_pair(const char* form) {
    return parsed(form, [form](std::string_view text) { return split_at_last(text, '=', form); });
}

Parameter<NamedPoint> named_point(const char* form, char mark) {
    return parsed(form, [form, mark](std::string_view text) {
        return split_at_last(text, mark, form).and_then([](WordPair parts) {
            const std::filesystem::path folder;
            Words words{{&parts.second, 1}, folder};
            return point().take(words).transform([&](const glm::vec3& at) { return NamedPoint{parts.first, at}; });
        });
    });
}

Parameter<double> above_zero(const char* name) {
    return parsed(name, [](std::string_view text) -> Result<double> {
        const double value = parse_number(text).value_or(0);
        if (value < 1e-12 || value > 1e12)
            return fail("'{}' is not a number above 0, up to 1e12", printable(text));
        return value;
    });
}

Parameter<TextureChoice> texture_choice() {
    return {"MATERIAL[:MAP]=FILE", take_texture_choice};
}

} // namespace rigscope::operations
