#pragma once

#include "support/models.h"

#include <nlohmann/json.hpp>

namespace rigscope {

/// A glTF file to build on. It starts with one node, whose mesh is the triangle (0, 0, 0), (1, 0, 0), (0, 2, 0).
struct GltfFile {
    GltfFile();

    /// Each returns the index of what it adds.
    int add_view(std::string_view bytes);
    /// `type` is "VEC3" or the like. Floats, or unsigned or signed bytes or shorts.
    template <typename T = float>
    int add(const std::string& type, const std::vector<T>& numbers, bool normalized = false) {
        constexpr int component = sizeof(T) == 4 ? 5126 : 5118 + 2 * sizeof(T) + (std::is_unsigned_v<T> ? 1 : 0);
        const size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
        const int view = add_view({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)});
        json["accessors"].push_back({{"bufferView", view},
                                     {"componentType", component},
                                     {"count", numbers.size() / width},
                                     {"type", type},
                                     {"normalized", normalized}});
        return static_cast<int>(json["accessors"].size()) - 1;
    }
    /// Adds a channel to the first animation, with keys at 0 and 1 s.
    void animate(std::string_view target_json, int output, const std::string& interpolation = "LINEAR");
    /// Sets the value at a JSON pointer from its text.
    void set(const std::string& pointer, std::string_view text);
    nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }
    nlohmann::json& attribute(const std::string& name) { return primitive()["attributes"][name]; }

    std::string glb() const;
    Model model() const { return imported("a.glb", glb()); }
    std::string error() const { return import_error("a.glb", glb()); }

    nlohmann::json json;
    std::string buffer;
};

} // namespace rigscope
