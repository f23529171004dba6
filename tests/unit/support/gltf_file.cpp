#include "support/gltf_file.h"

namespace rigscope {

GltfFile::GltfFile() {
    set("", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
    add("VEC3", {0, 0, 0, 1, 0, 0, 0, 2, 0});
}

int GltfFile::add_view(std::string_view bytes) {
    json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    buffer += bytes;
    buffer.resize((buffer.size() + 3) / 4 * 4);
    json["buffers"][0]["byteLength"] = buffer.size();
    return static_cast<int>(json["bufferViews"].size()) - 1;
}

void GltfFile::animate(std::string_view target_json, int output, const std::string& interpolation) {
    const int input = add("SCALAR", {0, 1});
    nlohmann::json& animation = json["animations"][0];
    animation["channels"].push_back(
        {{"sampler", animation["samplers"].size()}, {"target", nlohmann::json::parse(target_json)}});
    animation["samplers"].push_back({{"input", input}, {"output", output}, {"interpolation", interpolation}});
}

void GltfFile::set(const std::string& pointer, std::string_view text) {
    json[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(text);
}

std::string GltfFile::glb() const {
    const auto word = [](size_t number) {
        return std::string{static_cast<char>(number), static_cast<char>(number >> 8U), static_cast<char>(number >> 16U),
                           static_cast<char>(number >> 24U)};
    };
    std::string text = json.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string chunks =
        word(text.size()) + "JSON" + text + word(buffer.size()) + std::string("BIN\0", 4) + buffer;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

} // namespace rigscope
