#include "import/parsing.h"
#include "import/x/repair.h"

#include <algorithm>
#include <cmath>

namespace rigscope::x {
namespace {

using blocks::Block;

// Of Direct3D 9's D3DDECLTYPE and D3DDECLUSAGE.
constexpr uint32_t last_float_type = 3;
constexpr uint32_t color_type = 4;
constexpr uint32_t normal_usage = 3;
constexpr uint32_t uv_usage = 5;
constexpr uint32_t color_usage = 10;

struct Element {
    uint32_t type = 0;
    uint32_t usage = 0;
    uint32_t number = 0; ///< among those of its usage
    size_t first_word = 0;
};

size_t words_in(uint32_t type) {
    const bool four_halves = type == 7 || type == 10 || type == 12 || type == 16;
    return type <= last_float_type ? type + 1 : four_halves ? 2 : 1;
}

/// The classic template for one element of the vertices; a reference if there is none.
Block classic_block(const Element& element, std::span<const double> words, size_t stride, const Block& mesh) {
    const size_t count = words.size() / stride;
    const size_t floats = element.usage == normal_usage ? 3 : 2;
    const bool is_color = element.usage == color_usage && element.type == color_type;
    const bool is_vector = (element.usage == normal_usage || element.usage == uv_usage) &&
                           element.type <= last_float_type && words_in(element.type) >= floats;
    if (!is_color && !is_vector)
        return {};

    Block block{is_color      ? "MeshVertexColors"
                : floats == 3 ? "MeshNormals"
                              : "MeshTextureCoords",
                "",
                {static_cast<double>(count)}};
    for (size_t vertex = 0; vertex < count; ++vertex) {
        const auto word = [&](size_t i) { return to_index(words[vertex * stride + element.first_word + i]); };
        if (is_color) {
            block.numbers.push_back(static_cast<double>(vertex));
            for (const unsigned shift : {16, 8, 0, 24})
                block.numbers.push_back((word(0) >> shift & 0xFFU) / 255.0);
        }
        for (size_t i = 0; is_vector && i < floats; ++i)
            block.numbers.push_back(std::bit_cast<float>(word(i)));
    }
    if (block.type == "MeshNormals") // they share the positions' faces
        block.numbers.insert(block.numbers.end(), mesh.numbers.data() + 1 + 3 * count,
                             mesh.numbers.data() + mesh.numbers.size());
    return block;
}

std::vector<Element> declared_elements(blocks::Values& values) {
    std::vector<Element> elements(values.count(4));
    for (Element& element : elements) {
        element.type = values.index();
        values.skip(1);
        element.usage = values.index();
        element.number = values.index();
    }
    return elements;
}

/// What a flexible vertex format's flags (D3DFVF) list after the position.
std::vector<Element> flagged_elements(uint32_t flags) {
    constexpr uint32_t other_usage = 4;
    std::vector<Element> elements;
    for (const auto& [flag, element] : {std::pair(0x10U, Element{2, normal_usage}),
                                        {0x20U, {0, other_usage}},
                                        {0x40U, {color_type, color_usage}},
                                        {0x80U, {color_type, other_usage}}}) {
        if ((flags & flag) != 0)
            elements.push_back(element);
    }
    for (uint32_t set = 0; set < std::min(flags >> 8U & 0xFU, 8U); ++set) {
        const uint32_t size_code = flags >> (16 + 2 * set) & 3U; // 2, 3, 4 or 1 floats
        elements.push_back({(size_code + 1) % 4, uv_usage, set});
    }
    return elements;
}

/// The classic templates for the vertices in a DeclData or an FVFData; nothing if they do not fit the mesh.
std::optional<std::vector<Block>> unpacked(const Block& packed, const Block& mesh) {
    blocks::Values values(packed);
    const bool is_flagged = packed.is("FVFData");
    const uint32_t flags = is_flagged ? values.index() : 0;
    std::vector<Element> elements = is_flagged ? flagged_elements(flags) : declared_elements(values);
    size_t stride = 0;
    for (Element& element : elements)
        element.first_word = std::exchange(stride, stride + words_in(element.type));
    const size_t word_count = values.count();
    const size_t vertex_count = blocks::Values(mesh).count(3);
    // The flags name a position, which the mesh has already. Some exporters store it again.
    if (is_flagged && (flags & 0xEU) == 2 && word_count == (stride + 3) * vertex_count) {
        stride += 3;
        for (Element& element : elements)
            element.first_word += 3;
    }
    const std::span words = std::span(packed.numbers).last(values.numbers_left());
    if (word_count > words.size() || word_count != stride * vertex_count)
        return std::nullopt;

    std::ranges::stable_sort(elements, {}, &Element::number);
    std::vector<Block> classic;
    for (const Element& element : elements) {
        if (Block block = classic_block(element, words.first(word_count), stride, mesh); !block.is_reference())
            classic.push_back(std::move(block));
    }
    return classic;
}

/// Whether the mesh has a use for it: as a further UV set, or as the first of its kind.
bool adds_to(const Block& mesh, const Block& part) {
    const std::vector<const Block*> same_kind = mesh.all(part.type);
    const auto is_copy = [&](const Block* other) {
        return std::ranges::equal(other->numbers, part.numbers,
                                  [](double a, double b) { return std::abs(a - b) < 1e-5; });
    };
    return part.is("MeshTextureCoords") ? std::ranges::none_of(same_kind, is_copy) : same_kind.empty();
}

} // namespace

void unpack_vertex_data(Block& mesh, std::vector<Warning>& warnings) {
    for (const char* type : {"DeclData", "FVFData"}) {
        const Block* const packed = mesh.find(type);
        if (packed == nullptr)
            continue;
        std::optional<std::vector<Block>> parts = unpacked(*packed, mesh);
        if (!parts) {
            warnings.push_back(
                {"bad-index", std::format("mesh '{}': dropped its {}, which does not fit it", mesh.name, type)});
            continue;
        }
        for (Block& part : *parts) {
            if (adds_to(mesh, part))
                mesh.children.push_back(std::move(part));
        }
    }
}

} // namespace rigscope::x
