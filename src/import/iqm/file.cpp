#include "import/iqm/file.h"

#include "import/read_error.h"

namespace rigscope::iqm {

File::File(std::string_view bytes) : bytes_(bytes) {
    constexpr size_t header_size = 124;
    if (!signature.starts_with(bytes.substr(0, signature.size())))
        throw ReadError("it does not begin with INTERQUAKEMODEL, as an IQM file does");
    if (bytes.size() < header_size)
        throw CutShort(std::format("offset {}", bytes.size()));
    if (const uint32_t version = (*this)[Field::Version]; version != 1 && version != 2)
        throw ReadError("it is IQM version {}, and Rigscope reads versions 1 and 2", version);
    if (bytes.size() < (*this)[Field::FileSize])
        throw CutShort(std::format("offset {}", bytes.size()));
    text_ = {range((*this)[Field::Text], (*this)[Field::TextSize], 1, "names"), (*this)[Field::TextSize]};
}

const char* File::range(uint32_t offset, uint64_t count, uint64_t item_size, std::string_view what) const {
    if (count == 0 || item_size == 0)
        return bytes_.data();
    if (offset > bytes_.size() || count > (bytes_.size() - offset) / item_size)
        throw ReadError("offset {}: its {} run past the end of the file", offset, what);
    return bytes_.data() + offset;
}

Table File::table(Field offset, Field count, size_t words, std::string_view what) const {
    return {range((*this)[offset], (*this)[count], 4 * words, what), (*this)[count], words};
}

std::string File::text_at(uint32_t offset) const {
    if (offset > 0 && offset >= text_.size())
        throw ReadError("a name begins at {}, and the names have only {} bytes", offset, text_.size());
    constexpr size_t longest = 4096;
    const std::string_view rest = text_.substr(offset, longest);
    return std::string(rest.substr(0, rest.find('\0')));
}

} // namespace rigscope::iqm
