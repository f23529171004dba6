#include "import/x/clean_text.h"

#include "import/parsing.h"

#include <array>
#include <charconv>
#include <cmath>
#include <format>

namespace rigscope::x {
namespace {

using blocks::Block;
using blocks::Values;

constexpr char escape = '\1'; // before two hexadecimal digits
constexpr char unique_mark = '\2';

std::string escaped(std::string_view name) {
    std::string text;
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < 0x80 && (std::isalnum(byte) != 0 || letter == '_'))
            text += letter;
        else
            text += std::format("{}{:02x}", escape, byte);
    }
    return text;
}

class Writer {
public:
    explicit Writer(std::vector<Warning>& warnings) : warnings_(warnings) {}

    std::string write(const Block& file) && {
        text_ = "xof 0303txt 0032\n";
        write_children(file);
        return std::move(text_);
    }

private:
    /// Returns `fits`.
    bool check_fit(bool fits, std::string_view dropped) {
        if (!fits)
            warnings_.push_back(
                {"bad-index", std::format("mesh '{}': dropped {} that do not fit it", mesh_name_, dropped)});
        return fits;
    }

    /// Calls to_chars directly: a mesh has millions of numbers, and std::format parses its format string for each.
    void append_number(auto number) {
        std::array<char, 32> digits;
        text_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
        text_ += ';';
    }

    size_t whole(size_t number) {
        append_number(std::min<size_t>(number, INT32_MAX));
        return number;
    }

    void floats(Values& values, size_t count) {
        for (size_t i = 0; i < count; ++i) {
            const auto number = static_cast<float>(values.number());
            append_number(std::isfinite(number) ? number : NAN);
        }
    }

    /// Returns how many there are.
    size_t vectors(Values& values, size_t size) {
        const size_t count = whole(values.count(size));
        floats(values, count * size);
        return count;
    }

    /// Returns their sizes.
    std::vector<size_t> faces(const Block& block, Values& values, size_t vertex_count) {
        std::vector<size_t> sizes(whole(values.count()));
        for (size_t& size : sizes) {
            size = whole(values.count());
            for (size_t corner = 0; corner < size; ++corner) {
                if (whole(values.index()) >= vertex_count)
                    throw block.damaged("a face has a corner that is not among its vertices");
            }
        }
        return sizes;
    }

    void write_keys(const Block& block, Values& values) {
        const uint32_t kind = values.index();
        if (kind > 4)
            throw block.damaged("its keys are of an unknown kind");
        const size_t size = kind == 0 ? 4 : kind < 3 ? 3 : 16;
        whole(kind);
        for (size_t key = whole(values.count(2 + size)); key > 0; --key) {
            whole(to_index(std::max(std::round(values.number()), 0.0)));
            if (whole(values.index()) != size)
                throw block.damaged(std::format("a key does not have {} numbers", size));
            floats(values, size);
            text_ += ";;";
        }
    }

    void write_weights(Values& values) {
        text_ += std::format("\"{}\";", escaped(values.text()));
        std::vector<uint32_t> vertices(values.count(2));
        for (uint32_t& vertex : vertices)
            vertex = values.index();
        const auto exists = [&](uint32_t vertex) { return vertex < vertex_count_; };
        check_fit(whole(std::ranges::count_if(vertices, exists)) == vertices.size(), "skin weights");
        for (const uint32_t vertex : vertices) {
            if (exists(vertex))
                whole(vertex);
        }
        for (const uint32_t vertex : vertices)
            exists(vertex) ? floats(values, 1) : values.skip(1);
        floats(values, 16);
        text_ += ';';
    }

    /// A list that is too short repeats its last material, as Direct3D has it.
    void write_material_list(const Block& block, Values& values) {
        const size_t material_count = block.all("Material").size();
        values.skip(1);
        whole(material_count);
        const size_t listed = values.count();
        uint32_t material = 0;
        whole(face_sizes_.size());
        for (size_t face = 0; face < face_sizes_.size(); ++face) {
            material = face < listed ? values.index() : material;
            whole(material < material_count ? material : 0);
        }
    }

    void write_colors(Values& values) {
        std::vector<glm::vec4> colors(vertex_count_, glm::vec4(1));
        for (size_t i = values.count(5); i > 0; --i) {
            const uint32_t vertex = values.index();
            const glm::vec4 color = values.vector<4>();
            if (vertex < colors.size())
                colors[vertex] = color;
        }
        whole(colors.size());
        for (size_t i = 0; i < colors.size(); ++i)
            text_ += std::format("{};{};{};{};{};;", i, colors[i].r, colors[i].g, colors[i].b, colors[i].a);
    }

    /// Returns false for a block that is of no use to Assimp.
    bool write_mesh_part(const Block& block, Values& values) {
        if (block.is("MeshNormals")) {
            const size_t count = vectors(values, 3);
            return count > 0 && check_fit(faces(block, values, count) == face_sizes_, "normals");
        }
        if (block.is("MeshTextureCoords")) {
            constexpr size_t most_sets = 8; // Assimp refuses a mesh with more
            return check_fit(vectors(values, 2) == vertex_count_ && uv_sets_++ < most_sets, "UVs");
        }
        if (block.is("MeshVertexColors"))
            write_colors(values);
        else if (block.is("SkinWeights"))
            write_weights(values);
        else if (block.find("Material") != nullptr)
            write_material_list(block, values);
        else
            return false;
        return true;
    }

    bool write_values(const Block& block, const Block& parent) {
        Values values(block);
        if (parent.is("Mesh"))
            return write_mesh_part(block, values);
        if (block.is("Mesh")) {
            mesh_name_ = block.name.empty() ? parent.name : block.name;
            uv_sets_ = 0;
            vertex_count_ = vectors(values, 3);
            face_sizes_ = faces(block, values, vertex_count_);
            return !face_sizes_.empty();
        }
        if (block.is("FrameTransformMatrix")) {
            floats(values, 16);
            text_ += ';';
        } else if (block.is("Material")) {
            floats(values, 11);
        } else if (block.is("AnimationKey")) {
            write_keys(block, values);
        }
        return true;
    }

    void write_children(const Block& parent) {
        static const std::multimap<std::string_view, std::string_view> allowed{{"", "Frame"},
                                                                               {"MeshMaterialList", "Material"},
                                                                               {"", "AnimationSet"},
                                                                               {"Frame", "Frame"},
                                                                               {"Frame", "FrameTransformMatrix"},
                                                                               {"Frame", "Mesh"},
                                                                               {"Mesh", "MeshNormals"},
                                                                               {"Mesh", "MeshTextureCoords"},
                                                                               {"Mesh", "MeshVertexColors"},
                                                                               {"Mesh", "SkinWeights"},
                                                                               {"Mesh", "MeshMaterialList"},
                                                                               {"AnimationSet", "Animation"},
                                                                               {"Animation", "AnimationKey"}};
        for (const Block& block : parent.children) {
            if (block.is_reference() && parent.is("Animation"))
                text_ += std::format("{{ {} }}\n", escaped(block.name.empty() ? made_unique("", 0) : block.name));
            for (const auto& [outer, inner] : allowed) {
                if (parent.is(outer) && block.is(inner))
                    write_block(block, inner, parent);
            }
        }
    }

    void write_block(const Block& block, std::string_view type, const Block& parent) {
        const size_t start = text_.size();
        std::string name = block.name;
        if (name.empty() && block.is("Frame")) // Assimp would fold it into its parent
            name = made_unique(block.find("Mesh") != nullptr ? block.find("Mesh")->name : "", ++nameless_frames_);
        text_ += std::format("{} {} {{ ", type, escaped(name));
        if (!write_values(block, parent)) {
            text_.resize(start);
            return;
        }
        text_ += '\n';
        write_children(block);
        text_ += "}\n";
    }

    std::vector<Warning>& warnings_;
    std::string text_;
    size_t nameless_frames_ = 0;

    // Of the mesh being written.
    std::string mesh_name_;
    size_t vertex_count_ = 0;
    size_t uv_sets_ = 0;
    std::vector<size_t> face_sizes_;
};

} // namespace

std::string clean_text(const Block& file, std::vector<Warning>& warnings) {
    return Writer(warnings).write(file);
}

std::string made_unique(const std::string& name, size_t number) {
    return std::format("{0}{1}{2}{1}", name, unique_mark, number);
}

std::string unescaped(std::string_view text) {
    std::string plain;
    for (size_t i = 0; i < text.size(); ++i) {
        unsigned byte = static_cast<unsigned char>(text[i]);
        if (text[i] == escape && i + 2 < text.size()) {
            std::from_chars(&text[i + 1], &text[i + 1] + 2, byte, 16);
            i += 2;
        }
        plain += static_cast<char>(byte);
    }
    return plain;
}

std::string restored(std::string_view text) {
    std::string plain;
    bool in_number = false;
    for (const char letter : unescaped(text)) {
        if (letter == unique_mark)
            in_number = !in_number;
        else if (!in_number)
            plain += letter;
    }
    return plain;
}

} // namespace rigscope::x
