#include "import/collada/document.h"

#include "base/text.h"
#include "import/parsing.h"
#include "import/word_reader.h"

#include <algorithm>

namespace rigscope::collada {
namespace {

/// Comments may split an element's text.
template <typename Visit>
void for_each_word(Element list, const Visit& visit) {
    for (const Element piece : list.children()) {
        for (const char* at = piece.value(); *at != '\0';) {
            const char* const start = at;
            while (*at != '\0' && !is_blank(*at))
                ++at;
            if (at == start)
                ++at;
            else
                visit(std::string_view(start, at));
        }
    }
}

size_t size_attribute(Element element, const char* name, size_t missing) {
    return to_index(number_attribute(element, name, static_cast<double>(missing)));
}

Element own_array(Element source) {
    return source.find_child([](Element child) { return std::string_view(child.name()).ends_with("_array"); });
}

/// The places within a stride that an accessor reads. A <param> without a name skips its place, unless none has one.
std::vector<size_t> read_places(Element accessor, size_t stride) {
    std::vector<size_t> places;
    size_t params = 0;
    for (const Element param : accessor.children("param")) {
        if (!attribute(param, "name").empty())
            places.push_back(params);
        ++params;
    }
    if (places.empty() || params != stride) { // a matrix is one param, and exporters list too few
        places.resize(stride);
        for (size_t place = 0; place < stride; ++place)
            places[place] = place;
    }
    return places;
}

} // namespace

std::string_view attribute(Element element, const char* name) {
    return trim(element.attribute(name).value());
}

double number_attribute(Element element, const char* name, double missing) {
    return parse_listed_number(attribute(element, name)).value_or(missing);
}

std::string first_attribute(Element element, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (!attribute(element, name).empty())
            return element.attribute(name).value();
    }
    return "";
}

std::string text_of(Element element) {
    std::string text;
    for (const Element piece : element.children())
        text += piece.value();
    return std::string(trim(text));
}

Element input_of(Element parent, std::string_view semantic) {
    return parent.find_child(
        [&](Element child) { return is_a(child, "input") && attribute(child, "semantic") == semantic; });
}

Document::Document(std::string_view text) : text_(text) {
    const pugi::xml_parse_result parsed = xml_.load_buffer(text.data(), text.size());
    if (parsed.status == pugi::status_out_of_memory)
        throw std::bad_alloc();
    if (!parsed) {
        const bool has_end = text.contains("</COLLADA>");
        if (!has_end && trim(text).starts_with('<'))
            throw CutShort(std::format("line {}", line_at(text, text.size())));
        throw ReadError("line {}: it is not well-formed XML ({})", line_at(text, static_cast<size_t>(parsed.offset)),
                        to_lower(parsed.description()));
    }
    if (!is_a(root(), "COLLADA"))
        refuse(root(), "this is not COLLADA, whose outermost element is <COLLADA>");
    xml_.find_node([&](Element element) {
        if (const std::string_view id = attribute(element, "id"); !id.empty()) {
            by_id_and_kind_.try_emplace({id, element.name()}, element);
            if (is_a(element, "source") || is_a(element, "sampler"))
                sources_by_parent_and_id_.try_emplace({element.parent(), id}, element);
        }
        return false;
    });
}

Element Document::find(std::string_view url, std::string_view kind) const {
    url.remove_prefix(url.starts_with('#') ? 1 : 0);
    auto found = by_id_and_kind_.find({url, kind});
    if (found == by_id_and_kind_.end())
        found = by_id_and_kind_.find({percent_decoded(std::string(url)), kind});
    return found == by_id_and_kind_.end() ? Element() : found->second;
}

std::vector<Element> Document::library(const char* name, const char* kind) const {
    std::vector<Element> items;
    for (const Element holder : root().children(name)) {
        for (const Element item : holder.children(kind))
            items.push_back(item);
    }
    return items;
}

std::vector<double> Document::numbers(Element list) const {
    std::vector<double> values;
    for_each_word(list, [&](std::string_view word) {
        const std::optional<double> value = parse_listed_number(word);
        if (!value)
            refuse(list, std::format("'{}' is not a number", word.substr(0, 40)));
        values.push_back(*value);
    });
    return values;
}

std::vector<uint32_t> Document::indices(Element list) const {
    const std::vector<double> values = numbers(list);
    std::vector<uint32_t> whole(values.size());
    std::ranges::transform(values, whole.begin(), to_index);
    return whole;
}

Element Document::source_of(Element user) const {
    const bool is_channel = is_a(user, "channel");
    const std::string_view kind = is_channel ? "sampler" : "source";
    std::string_view id = attribute(user, "source");
    id.remove_prefix(id.starts_with('#') ? 1 : 0);
    const auto nearest = sources_by_parent_and_id_.find({is_channel ? user.parent() : user.parent().parent(), id});
    return nearest != sources_by_parent_and_id_.end() && is_a(nearest->second, kind) ? nearest->second : find(id, kind);
}

const Rows& Document::rows(Element input) {
    const Element source = source_of(input);
    if (!input.empty() && source.empty())
        refuse(input, std::format("the file has no <source> '{}'", attribute(input, "source")));
    auto known = rows_.find(source);
    if (known == rows_.end())
        known = rows_.emplace(source, read_rows(source)).first;
    return known->second;
}

Rows Document::read_rows(Element source) const {
    const Element accessor = source.child("technique_common").child("accessor");
    Element array = own_array(source);
    for (const char* kind : {"float_array", "int_array", "Name_array", "IDREF_array", "SIDREF_array"})
        array = array.empty() ? find(attribute(accessor, "source"), kind) : array;

    const bool has_numbers = is_a(array, "float_array") || is_a(array, "int_array");
    std::vector<double> values;
    std::vector<std::string_view> words;
    if (has_numbers)
        values = numbers(array);
    else
        for_each_word(array, [&](std::string_view word) { words.push_back(word); });

    const size_t size = values.size() + words.size();
    const size_t offset = size_attribute(accessor, "offset", 0);
    const size_t stride = std::max<size_t>(size_attribute(accessor, "stride", 1), 1);
    Rows rows{.count = size_attribute(accessor, "count", size / stride), .names_are_ids = is_a(array, "IDREF_array")};
    if (rows.count == 0 || size == 0)
        return {};
    const std::vector<size_t> places = read_places(accessor, std::min(stride, size));
    // Rows that the array lacks are reported by whatever asks for them.
    const size_t reach = offset + places.back() + 1;
    rows.count = size < reach ? 0 : std::min(rows.count, (size - reach) / stride + 1);
    rows.width = places.size();
    for (size_t row = 0; row < rows.count; ++row) {
        for (const size_t place : places) {
            if (has_numbers)
                rows.numbers.push_back(values[offset + row * stride + place]);
            else
                rows.names.emplace_back(words[offset + row * stride + place]);
        }
    }
    return rows;
}

void Document::refuse(Element element, std::string_view cause) const {
    throw ReadError("line {}, in <{}>: {}",
                    line_at(text_, static_cast<size_t>(std::max<ptrdiff_t>(element.offset_debug(), 0))), element.name(),
                    cause);
}

} // namespace rigscope::collada
