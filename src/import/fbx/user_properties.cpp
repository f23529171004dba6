#include "import/fbx/user_properties.h"

#include "base/text.h"

#include <algorithm>
#include <optional>

namespace rigscope::fbx {
namespace {

using PropertyKind = UserProperty::Kind;

/// Programs spell the types in many ways. Where the name does not tell, the values do.
std::optional<PropertyKind> property_kind_of(std::string_view stated_type, std::span<const Value> values) {
    const std::string type = to_lower(stated_type);
    if (values.empty() || type == "blob")
        return std::nullopt;
    if (std::holds_alternative<std::string_view>(values[0]))
        return PropertyKind::Text;
    if (values.size() >= 3 && type.starts_with("color"))
        return PropertyKind::Color;
    if (values.size() >= 3 && (type.starts_with("vector") || type == "double3" || type.starts_with("lcl ")))
        return PropertyKind::Vector;
    if (type.starts_with("bool"))
        return PropertyKind::Flag;
    if (type == "enum")
        return PropertyKind::Choice;
    const bool is_whole = type.starts_with("int") || type.ends_with("short") || type.ends_with("longlong") ||
                          type.ends_with("byte") || type == "uinteger" || type == "ktime";
    return is_whole ? PropertyKind::Whole : PropertyKind::Number;
}

} // namespace

std::vector<UserProperty> user_properties_of(const Tree& tree, const Object& node) {
    const Record& list = node.record["Properties70"] ? node.record["Properties70"] : node.record["Properties60"];
    std::vector<UserProperty> properties;
    for (const Record& row : list.children) {
        const size_t flags_at = row.name == "P" ? 3 : 2;
        const std::string_view flags = row.text(flags_at);
        if (!flags.contains('U') || flags.contains('H'))
            continue;
        const std::span<const Value> values = std::span(row.values).subspan(flags_at + 1);
        const std::optional<PropertyKind> kind = property_kind_of(row.text(1), values);
        if (!kind)
            continue;
        UserProperty& property = properties.emplace_back(UserProperty{tree.unescaped(row.text()), *kind});
        // A number may be followed by its limits, and a choice by its options.
        for (int i = 0; i < (kind == PropertyKind::Vector || kind == PropertyKind::Color ? 3 : 1); ++i)
            property.numbers[i] = number_of(values[i]);
        if (!is_finite(glm::vec3(property.numbers)))
            property.numbers = glm::dvec3(0);
        if (kind == PropertyKind::Text || kind == PropertyKind::Choice)
            property.text = tree.unescaped(text_of(kind == PropertyKind::Text ? values[0] : values.back()));
    }
    return properties;
}

} // namespace rigscope::fbx
