#include "import/fbx/tree.h"
#include "import/parsing.h"
#include "import/read_error.h"

#include <charconv>

namespace rigscope::fbx {
namespace {

bool ends_word(char c) {
    return is_blank(c) || c == ',' || c == ':' || c == '{' || c == '}' || c == '"' || c == ';';
}

/// From the comment that begins a file: "; FBX 6.1.0 project file".
int version_in_comment(std::string_view text) {
    const size_t at = text.substr(0, 64).find("FBX ");
    const std::string_view digits = at == std::string_view::npos ? "" : text.substr(at + 4, 3);
    const auto is_digit = [&](size_t i) { return digits[i] >= '0' && digits[i] <= '9'; };
    return digits.size() == 3 && is_digit(0) && is_digit(2) ? 1000 * (digits[0] - '0') + 100 * (digits[2] - '0') : 0;
}

/// Line ends mean nothing, since lists wrap: values run until the next `Name:`, `{` or `}`.
class AsciiParser {
public:
    explicit AsciiParser(Tree& tree) : tree_(tree), text_(tree.bytes) {}

    void parse() {
        tree_.version = version_in_comment(text_);
        if (tree_.version != 0)
            check_version(tree_.version);
        while (skip_to_token())
            read_record(tree_.root, 0);
        const double stated =
            tree_.root["FBXHeaderExtension"]["FBXVersion"].number(0, tree_.version != 0 ? tree_.version : 7400);
        tree_.version = static_cast<int>(std::clamp<int64_t>(to_integer(stated), 0, 1'000'000));
        check_version(tree_.version);
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        if (position_ >= text_.size())
            throw CutShort(tree_.place(text_.size()));
        throw ReadError("{}: {}", tree_.place(position_), cause);
    }

    /// Passes blanks, commas and comments. Returns false at the end of the file.
    bool skip_to_token() {
        for (; position_ < text_.size(); ++position_) {
            const char c = text_[position_];
            if (c == ';')
                position_ = std::min(text_.find_first_of("\r\n", position_), text_.size() - 1);
            else if (!is_blank(c) && c != ',' && c != '\0' && c != '\x1A') // old editors pad with these
                return true;
        }
        return false;
    }

    char next_token() {
        if (!skip_to_token())
            refuse("");
        return text_[position_];
    }

    std::string_view take_word() {
        const size_t start = position_;
        while (position_ < text_.size() && !ends_word(text_[position_]))
            ++position_;
        return text_.substr(start, position_ - start);
    }

    bool take(char c) {
        const bool there = position_ < text_.size() && text_[position_] == c;
        position_ += there ? 1 : 0;
        return there;
    }

    void read_record(Record& parent, int depth) {
        Record& record = parent.children.emplace_back(Record{.offset = position_});
        record.name = take_word();
        if (record.name.empty() || !take(':'))
            refuse("expected a name and a colon");
        read_values(record);
        if (!take('{'))
            return;
        if (depth > deepest_nesting)
            refuse("blocks are nested too deeply");
        while (next_token() != '}')
            read_record(record, depth + 1);
        ++position_;
    }

    void read_values(Record& record) {
        while (skip_to_token() && text_[position_] != '{' && text_[position_] != '}') {
            if (take('"')) {
                record.values.emplace_back(read_string());
                continue;
            }
            const size_t start = position_;
            const std::string_view word = take_word();
            if (take(':')) { // the next record's name
                position_ = start;
                return;
            }
            record.values.push_back(word.starts_with('*') ? read_array(word.substr(1)) : value_of(word));
        }
    }

    std::string_view read_string() {
        const size_t start = position_;
        position_ = std::min(text_.find('"', start), text_.size());
        if (!take('"'))
            refuse("");
        return text_.substr(start, position_ - 1 - start);
    }

    Value value_of(std::string_view word) const {
        int64_t whole = 0;
        const char* const end = word.data() + word.size();
        if (const auto parsed = std::from_chars(word.data(), end, whole); parsed.ec == std::errc() && parsed.ptr == end)
            return whole;
        if (const std::optional<double> real = parse_file_number(word))
            return *real;
        if (word[0] < 'A')
            refuse(std::format("'{}' is not a number", word.substr(0, 40)));
        return word;
    }

    /// *COUNT { a: 1,2,3 }
    const Array* read_array(std::string_view count_text) {
        Array array{.offset = position_};
        const double count = parse_file_number(count_text).value_or(-1);
        if (next_token() != '{' || !(count >= 0))
            refuse("expected an array's length and a brace");
        ++position_;
        if (next_token() != '}' && (take_word() != "a" || !take(':')))
            refuse("expected 'a:' at the start of an array");
        array.parsed.reserve(static_cast<size_t>(std::min(count, static_cast<double>(text_.size() - position_) / 2)));
        while (next_token() != '}') {
            const std::string_view word = take_word();
            const std::optional<double> number = parse_file_number(word);
            if (!number)
                refuse(std::format("'{}' is not a number", word.substr(0, 40)));
            array.parsed.push_back(*number);
        }
        ++position_;
        if (static_cast<double>(array.parsed.size()) != count)
            throw ReadError("{}: an array claims {} numbers and holds {}", tree_.place(array.offset),
                            count_text.substr(0, 40), array.parsed.size());
        return &tree_.arrays.emplace_back(std::move(array));
    }

    Tree& tree_;
    std::string_view text_;
    size_t position_ = 0;
};

} // namespace

bool is_ascii(std::string_view start) {
    const size_t first = start.find_first_not_of(" \t\r\n");
    const std::string_view text = first == std::string_view::npos ? "" : start.substr(first);
    return text.starts_with("FBXHeaderExtension") || (text.starts_with(';') && text.contains("FBX"));
}

void parse_ascii(Tree& tree) {
    AsciiParser(tree).parse();
}

} // namespace rigscope::fbx
