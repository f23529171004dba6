#pragma once

#include "import/read_error.h"

#include <pugixml.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace rigscope::collada {

using Element = pugi::xml_node;

inline bool is_a(Element element, std::string_view name) {
    return name == element.name();
}

/// Without blanks around it; empty if it is missing.
std::string_view attribute(Element element, const char* name);
double number_attribute(Element element, const char* name, double missing);
/// The first of these attributes that is not empty.
std::string first_attribute(Element element, std::initializer_list<const char*> names);
/// All of its own text, without blanks around it.
std::string text_of(Element element);
/// The child <input> with this semantic.
Element input_of(Element parent, std::string_view semantic);

/// A <source> as its accessor shows it: `count` rows of `width` numbers, or of names.
struct Rows {
    size_t count = 0;
    size_t width = 0;
    std::vector<double> numbers;
    std::vector<std::string> names;
    bool names_are_ids = false;

    double at(size_t row, size_t column, double missing = 0) const {
        const size_t index = row * width + column;
        return column < width && index < numbers.size() ? numbers[index] : missing;
    }
};

/// The parsed XML, with its ids and lists. What is malformed throws a ReadError that gives the line.
class Document {
public:
    /// The text must outlive it.
    explicit Document(std::string_view text);

    Element root() const { return xml_.document_element(); }
    /// The element of this kind that "#id" or "id" names, or an empty one. Exporters give one id to several kinds.
    Element find(std::string_view url, std::string_view kind) const;
    /// The children of this kind, of all the libraries of this name.
    std::vector<Element> library(const char* name, const char* kind) const;

    std::vector<double> numbers(Element list) const;
    /// A negative index becomes UINT32_MAX.
    std::vector<uint32_t> indices(Element list) const;
    /// The <source> that an <input> refers to, or the <sampler> of a <channel>. Exporters repeat their ids, so the one
    /// beside it comes first.
    Element source_of(Element user) const;
    /// Those of an <input>'s source. An empty input has none.
    const Rows& rows(Element input);

    [[noreturn]] void refuse(Element element, std::string_view cause) const;

private:
    Rows read_rows(Element source) const;

    std::string_view text_;
    pugi::xml_document xml_;
    std::map<std::pair<std::string_view, std::string_view>, Element> by_id_and_kind_;
    std::map<std::pair<Element, std::string_view>, Element> sources_by_parent_and_id_;
    std::map<Element, Rows> rows_;
};

} // namespace rigscope::collada
