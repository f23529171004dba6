#include "import/blocks/block.h"

#include "base/text.h"
#include "import/parsing.h"

namespace rigscope::blocks {

bool Block::is(std::string_view wanted_type) const {
    return type == wanted_type || equal_ignoring_case(type, wanted_type);
}

const Block* Block::find(std::string_view wanted_type) const {
    const auto found = std::ranges::find_if(children, [&](const Block& child) { return child.is(wanted_type); });
    return found == children.end() ? nullptr : &*found;
}

std::vector<const Block*> Block::all(std::string_view wanted_type) const {
    std::vector<const Block*> found;
    for (const Block& child : children) {
        if (child.is(wanted_type))
            found.push_back(&child);
    }
    return found;
}

ReadError Block::damaged(std::string_view cause) const {
    return ReadError("{} {}: {} is damaged: {}", line > 0 ? "line" : "offset", line > 0 ? line : offset,
                     trim(type + ' ' + name), cause);
}

bool Values::at_text() const {
    return next_text_ < block_.texts.size() && block_.texts[next_text_].first == next_number_;
}

const std::string& Values::text() {
    if (!at_text())
        throw block_.damaged("a name is missing");
    return block_.texts[next_text_++].second;
}

double Values::number() {
    if (at_text())
        throw block_.damaged(std::format("'{}' is not a number", block_.text(next_text_).substr(0, 40)));
    if (numbers_left() == 0)
        throw block_.damaged("it has too few numbers");
    return block_.numbers[next_number_++];
}

uint32_t Values::index() {
    return to_index(number());
}

size_t Values::count(size_t values_each) {
    const double claimed = number();
    const size_t left = numbers_left() + block_.texts.size() - next_text_;
    if (!(claimed >= 0) || to_index(claimed) * values_each > left)
        throw block_.damaged(std::format("it claims {} items, more than it holds", format_number(claimed)));
    return to_index(claimed);
}

void Values::skip(size_t number_count) {
    for (size_t i = 0; i < number_count; ++i)
        number();
}

glm::mat4 Values::matrix() {
    return glm::mat4(glm::mat4x3(glm::mat4{vector<4>(), vector<4>(), vector<4>(), vector<4>()}));
}

std::string single_backslashes(std::string path) {
    const auto doubled = [](char a, char b) { return a == '\\' && b == '\\'; };
    const bool network = path.starts_with("\\\\");
    path.erase(std::unique(path.begin(), path.end(), doubled), path.end());
    return network ? '\\' + path : path;
}

} // namespace rigscope::blocks
