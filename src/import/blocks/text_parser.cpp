#include "import/blocks/text_parser.h"

#include "base/encoding.h"
#include "base/text.h"
#include "import/parsing.h"

namespace rigscope::blocks {
namespace {

bool is_gap(char c) {
    return is_blank(c) || c == ',' || c == ';' || c == '\0' || c == '\x1A';
}

class TextParser {
public:
    explicit TextParser(std::string_view text) : text_(text) {}

    Block parse() && {
        open_.push_back({.line = 1});
        while (skip_to_token()) {
            if (take('}'))
                close_block();
            else if (take('{'))
                read_reference();
            else if (take('"'))
                add_text(take_until("\""));
            else if (take('<'))
                take_until(">"); // a GUID
            else
                read_word();
        }
        if (open_.size() > 1)
            cut_short();
        return std::move(open_[0]);
    }

private:
    [[noreturn]] void cut_short() { throw CutShort(std::format("line {}", line_at(text_, text_.size()))); }

    size_t current_line() {
        for (; counted_ < position_; ++counted_)
            line_ +=
                text_[counted_] == '\n' || (text_[counted_] == '\r' && text_.substr(counted_, 2) != "\r\n") ? 1 : 0;
        return line_;
    }

    bool skip_to_token() {
        for (; position_ < text_.size(); ++position_) {
            if (text_[position_] == '#' || (text_[position_] == '/' && text_.substr(position_, 2) == "//"))
                position_ = std::min(text_.find_first_of("\r\n", position_), text_.size() - 1);
            else if (!is_gap(text_[position_]))
                return true;
        }
        return false;
    }

    bool take(char c) {
        const bool there = text_[position_] == c;
        position_ += there ? 1 : 0;
        return there;
    }

    std::string_view take_until(std::string_view ends) {
        const size_t end = text_.find_first_of(ends, position_);
        if (end == std::string_view::npos)
            cut_short();
        const size_t start = std::exchange(position_, end + 1);
        return text_.substr(start, end - start);
    }

    void add_text(std::string_view text) { open_.back().texts.emplace_back(open_.back().numbers.size(), text); }

    void read_reference() {
        const std::string_view inside = take_until("}");
        open_.back().children.push_back(
            {.name = std::string(trim(inside.substr(0, inside.find('<')))), .line = current_line()});
    }

    void read_word() {
        const size_t start = position_;
        while (position_ < text_.size() && !is_gap(text_[position_]) && text_[position_] != '{' &&
               text_[position_] != '}')
            ++position_;
        const std::string_view word = text_.substr(start, position_ - start);
        if (const std::optional<double> number = parse_file_number(word))
            open_.back().numbers.push_back(*number);
        else if (!open_block(word))
            add_text(word);
    }

    /// A name runs to the brace or the end of its line, since some hold blanks or begin with a digit.
    bool open_block(std::string_view type) {
        const size_t start = position_;
        const size_t line = current_line();
        constexpr size_t longest_name = 1000;
        skip_to_token();
        std::string_view name = text_.substr(position_, longest_name);
        name = name.substr(0, std::min(name.find_first_of("{};\r\n"), name.find("//")));
        position_ += name.size();
        if (!skip_to_token())
            cut_short();
        if (!take('{')) {
            position_ = start;
            return false;
        }
        if (open_.size() > deepest_nesting)
            throw ReadError("line {}: blocks are nested more than {} deep", line, deepest_nesting);
        name = trim(name);
        if (name.size() > 1 && name.starts_with('"') && name.ends_with('"'))
            name = name.substr(1, name.size() - 2);
        if (equal_ignoring_case(type, "template"))
            take_until("}");
        else
            open_.push_back({.type = std::string(type), .name = std::string(name), .line = line});
        return true;
    }

    void close_block() {
        if (open_.size() == 1) // some exporters close one too many
            return;
        open_[open_.size() - 2].children.push_back(std::move(open_.back()));
        open_.pop_back();
    }

    std::string_view text_;
    std::vector<Block> open_;
    size_t position_ = 0;
    size_t counted_ = 0; ///< the position that `line_` is for
    size_t line_ = 1;
};

} // namespace

Block parse_text(std::string_view bytes) {
    // First, since the second byte of a Shift-JIS character may be a brace.
    return is_utf8(bytes) ? TextParser(bytes).parse() : TextParser(decode_string(std::string(bytes))).parse();
}

} // namespace rigscope::blocks
