#include "import/parsing.h"
#include "import/x/container.h"

namespace rigscope::x {
namespace {

using blocks::Block;

/// The tokens that matter, from DirectX's "Binary Encoding". The others, up to `Last`, carry no data.
enum class Token : uint16_t {
    Name = 1,
    String = 2,
    Integer = 3,
    Guid = 5,
    Integers = 6,
    Floats = 7,
    Open = 10,
    Close = 11,
    Template = 31,
    Last = 52
};

class TokenParser {
public:
    TokenParser(std::string_view tokens, bool doubles) : tokens_(tokens), doubles_(doubles) {}

    Block parse() && {
        open_.emplace_back();
        while (position_ < tokens_.size())
            read_token();
        if (open_.size() > 1 || !names_.empty())
            cut_short();
        return std::move(open_[0]);
    }

private:
    [[noreturn]] void cut_short() const { throw CutShort(std::format("offset {}", header_size + tokens_.size())); }

    std::string_view take(size_t size) {
        if (size > tokens_.size() - position_)
            cut_short();
        position_ += size;
        return tokens_.substr(position_ - size, size);
    }

    template <typename T>
    T read() {
        return load<T>(take(sizeof(T)).data());
    }

    template <typename T>
    void read_numbers(size_t count) {
        const std::string_view bytes = take(count * sizeof(T));
        for (size_t at = 0; at < bytes.size(); at += sizeof(T))
            open_.back().numbers.push_back(load<T>(bytes.data() + at));
    }

    std::string read_text() {
        const std::string_view text = take(read<uint32_t>());
        return std::string(text.substr(0, text.find('\0')));
    }

    void read_token() {
        const size_t offset = header_size + position_;
        const auto token = read<Token>();
        switch (token) {
        case Token::Name: names_.push_back(read_text()); break;
        case Token::Template: names_ = {"template"}; break;
        case Token::String: open_.back().texts.emplace_back(open_.back().numbers.size(), read_text()); break;
        case Token::Integer: read_numbers<uint32_t>(1); break;
        case Token::Integers: read_numbers<uint32_t>(read<uint32_t>()); break;
        case Token::Floats:
            doubles_ ? read_numbers<double>(read<uint32_t>()) : read_numbers<float>(read<uint32_t>());
            break;
        case Token::Guid: take(16); break;
        case Token::Open: open_block(offset); break;
        case Token::Close: close_block(); break;
        default:
            if (token > Token::Last)
                throw ReadError("offset {}: a token is damaged: its kind is unknown", offset);
        }
    }

    void open_block(size_t offset) {
        if (open_.size() > blocks::deepest_nesting)
            throw ReadError("offset {}: blocks are nested more than {} deep", offset, blocks::deepest_nesting);
        names_.resize(2);
        open_.push_back({.type = names_[0], .name = names_[1], .offset = offset});
        names_.clear();
    }

    void close_block() {
        if (open_.back().is_reference() && !names_.empty())
            open_.back().name = names_[0];
        names_.clear();
        if (open_.size() == 1)
            return;
        if (open_.back().type != "template")
            open_[open_.size() - 2].children.push_back(std::move(open_.back()));
        open_.pop_back();
    }

    std::string_view tokens_;
    bool doubles_;
    size_t position_ = 0;
    std::vector<Block> open_;
    std::vector<std::string> names_; ///< since the last brace
};

} // namespace

Block parse_binary(std::string_view tokens, bool doubles) {
    return TokenParser(tokens, doubles).parse();
}

} // namespace rigscope::x
