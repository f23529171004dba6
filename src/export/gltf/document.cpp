#include "export/gltf/document.h"

#include <algorithm>
#include <format>
#include <set>

namespace rigscope::gltf {
namespace {

// The numbers that glTF takes from OpenGL.
constexpr int unsigned_short_type = 5123;
constexpr int unsigned_int_type = 5125;
constexpr int float_type = 5126;
constexpr int array_buffer = 34962;
constexpr int element_array_buffer = 34963;

template <typename T>
std::string_view bytes_of(std::span<const T> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

std::string length_field(size_t length) {
    return {static_cast<char>(length), static_cast<char>(length >> 8U), static_cast<char>(length >> 16U),
            static_cast<char>(length >> 24U)};
}

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::set<std::string> extensions_in(const Json& root) {
    std::set<std::string> names;
    for (std::vector<const Json*> open{&root}; !open.empty();) {
        const Json& json = *open.back();
        open.pop_back();
        for (auto member = json.begin(); member != json.end(); ++member) {
            const std::string_view key = json.is_object() ? std::string_view(member.key()) : "";
            if (key == "extensions" && member->is_object()) {
                for (const auto& extension : member->items())
                    names.insert(extension.key());
            }
            if (key != "extras" && member->is_structured())
                open.push_back(&*member);
        }
    }
    return names;
}

} // namespace

void SparseOffsets::add(uint32_t index, const glm::vec3& value) {
    if (!indices.empty() && indices.back() == index) {
        values.back() += value;
    } else if (value != glm::vec3(0)) {
        indices.push_back(index);
        values.push_back(value);
    }
}

Document::Document() : json(Json::object()) {
    constexpr size_t most_members = 24;
    json.get_ref<Json::object_t&>().reserve(most_members); // an ordered object that grows copies all that it holds
}

int Document::add(const char* list, Json item) {
    json[list].push_back(std::move(item));
    return static_cast<int>(json[list].size()) - 1;
}

int Document::add_once(const char* list, Json item) {
    const auto [entry, added] = added_once_.try_emplace(list + text_of(item));
    if (added)
        entry->second = add(list, std::move(item));
    return entry->second;
}

int Document::add_view(std::string_view bytes, Use use) {
    Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
    if (use == Use::Vertices || use == Use::Indices)
        view["target"] = use == Use::Vertices ? array_buffer : element_array_buffer;
    buffer_ += bytes;
    buffer_.append(-buffer_.size() % 4, '\0');
    return add("bufferViews", std::move(view));
}

int Document::add_view_once(std::string_view bytes, Use use, const std::string& layout) {
    const std::tuple key(std::hash<std::string_view>()(bytes), use, layout);
    for (auto [entry, end] = views_.equal_range(key); entry != end; ++entry) {
        const Json& view = json["bufferViews"][entry->second];
        if (std::string_view(buffer_).substr(view["byteOffset"], view["byteLength"]) == bytes)
            return entry->second;
    }
    return views_.emplace(key, add_view(bytes, use))->second;
}

int Document::add_floats(std::span<const float> numbers, int width, Use use) {
    std::vector<float> low(numbers.begin(), numbers.begin() + width);
    std::vector<float> high = low;
    for (size_t i = 0; i < numbers.size(); ++i) {
        low[i % width] = std::min(low[i % width], numbers[i]);
        high[i % width] = std::max(high[i % width], numbers[i]);
    }
    const int view = use == Use::Other ? add_view(bytes_of(numbers), use)
                                       : add_view_once(bytes_of(numbers), use, std::to_string(width));
    return add_once("accessors", {{"bufferView", view},
                                  {"componentType", float_type},
                                  {"count", numbers.size() / width},
                                  {"type", width == 1    ? "SCALAR"
                                           : width == 16 ? "MAT4"
                                                         : std::format("VEC{}", width)},
                                  {"min", low},
                                  {"max", high}});
}

int Document::add_sparse(const SparseOffsets& vectors, size_t count) {
    constexpr size_t more_json_bytes = 160;
    if ((sizeof(uint32_t) + sizeof(glm::vec3)) * vectors.values.size() + more_json_bytes >= sizeof(glm::vec3) * count) {
        std::vector<glm::vec3> dense(count, glm::vec3(0));
        for (size_t i = 0; i < vectors.values.size(); ++i)
            dense[vectors.indices[i]] = vectors.values[i];
        return add_vectors(dense, Use::Vertices);
    }
    const SparseOffsets one_zero{{0}, {glm::vec3(0)}}; // some readers refuse an accessor with no data at all
    const auto& [indices, values] = vectors.values.empty() ? one_zero : vectors;
    glm::vec3 low(0);
    glm::vec3 high(0);
    for (const glm::vec3& value : values) {
        low = glm::min(low, value);
        high = glm::max(high, value);
    }
    const Json sparse{{"count", values.size()},
                      {"indices",
                       {{"bufferView", add_view_once(bytes_of(std::span(indices)), Use::Other, "places")},
                        {"componentType", unsigned_int_type}}},
                      {"values", {{"bufferView", add_view_once(bytes_of(std::span(values)), Use::Other, "values")}}}};
    return add_once("accessors", {{"componentType", float_type},
                                  {"count", count},
                                  {"type", "VEC3"},
                                  {"min", numbers_of(low)},
                                  {"max", numbers_of(high)},
                                  {"sparse", sparse}});
}

int Document::add_indices(std::span<const uint32_t> indices) {
    return add_once("accessors", {{"bufferView", add_view_once(bytes_of(indices), Use::Indices, "")},
                                  {"componentType", unsigned_int_type},
                                  {"count", indices.size()},
                                  {"type", "SCALAR"}});
}

int Document::add_joints(std::span<const glm::u16vec4> joints) {
    return add_once("accessors", {{"bufferView", add_view_once(bytes_of(joints), Use::Vertices, "joints")},
                                  {"componentType", unsigned_short_type},
                                  {"count", joints.size()},
                                  {"type", "VEC4"}});
}

void Document::warn(const std::string& message) {
    if (std::ranges::count(warnings, message) == 0)
        warnings.push_back(message);
}

void Document::declare_buffer_and_extensions() {
    if (!buffer_.empty())
        json["buffers"].push_back({{"byteLength", buffer_.size()}});
    for (const std::string& name : extensions_in(json)) {
        json["extensionsUsed"].push_back(name);
        if (name == "EXT_texture_webp" || name == "EXT_mesh_gpu_instancing") // the file has no fallback for these
            json["extensionsRequired"].push_back(name);
    }
}

std::string Document::finish_as_gltf(const std::string& buffer_uri) {
    declare_buffer_and_extensions();
    if (!buffer_.empty())
        json["buffers"][0]["uri"] = buffer_uri;
    return json.dump(1, '\t', false, Json::error_handler_t::replace) + '\n';
}

std::string Document::finish_as_glb() {
    declare_buffer_and_extensions();
    std::string text = text_of(json);
    text.append(-text.size() % 4, ' ');
    const std::string binary_header = buffer_.empty() ? "" : length_field(buffer_.size()) + std::string("BIN\0", 4);
    return std::format("glTF{}{}{}JSON{}{}{}", length_field(2),
                       length_field(20 + text.size() + binary_header.size() + buffer_.size()),
                       length_field(text.size()), text, binary_header, buffer_);
}

} // namespace rigscope::gltf
