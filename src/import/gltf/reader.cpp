#include "import/gltf/reader.h"

#include "base/files.h"
#include "base/text.h"
#include "import/gltf/conversion.h"

#include <algorithm>

namespace rigscope::gltf {
namespace {

Source source_of_asset(const Item& asset) {
    if (!asset["version"])
        throw ReadError("this JSON is not glTF: it has no asset.version");
    Source source{.format = "glTF", .format_version = asset["version"].text(), .reader = "rigscope"};
    if (source.format_version != "2" && !source.format_version.starts_with("2."))
        throw ReadError("it is glTF {}, and only 1 and 2 are read", source.format_version);
    if (const std::string least = asset["minVersion"].text("2.0"); parse_number(least).value_or(2) > 2)
        throw ReadError("it needs a reader of glTF {}, and Rigscope reads 2.0", least);
    for (const auto& [label, key] : {std::pair("Program", "generator"), std::pair("Copyright", "copyright")}) {
        if (std::string value = asset[key].text(); !value.empty())
            source.facts.push_back({label, std::move(value)});
    }
    return source;
}

} // namespace

void Conversion::warn_once(const char* code, const std::string& message) {
    const auto [known, is_new] = warning_with_message.try_emplace(message, draft.warnings.size());
    if (is_new)
        draft.warn(code, message);
    else
        ++draft.warnings[known->second].count;
}

bool recognizes(std::string_view start, const std::filesystem::path& path) {
    constexpr std::array<std::string_view, 4> extensions{".gltf", ".glb", ".vrm", ".vrma"};
    constexpr std::array<std::string_view, 3> keys{"\"asset\"", "\"accessors\"", "\"extensionsUsed\""};
    const bool is_named_so = std::ranges::find(extensions, lower_extension(path)) != extensions.end();
    if (start.starts_with("glTF") || (is_named_so && std::string_view("glTF").starts_with(start)))
        return true;
    const auto has_key = [&](std::string_view key) { return start.contains(key); };
    return trim(start).starts_with('{') && (is_named_so || std::ranges::any_of(keys, has_key));
}

std::optional<Draft> read(std::string bytes, const std::filesystem::path& path, const OnMoreInput& on_more_input) {
    File file(std::move(bytes), path, on_more_input);
    if (file.is_version_1())
        return std::nullopt;
    Draft draft{.source = source_of_asset(file.root()["asset"])};
    Conversion conversion{file, draft};
    check_extensions(conversion);
    convert_nodes(conversion);
    convert_meshes(conversion);
    convert_clips(conversion);
    convert_vrm(conversion);
    draft.source.other_files = file.other_files();
    return draft;
}

} // namespace rigscope::gltf
