#include "export/gltf/textures.h"

#include "export/textures.h"
#include "image/png.h"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace rigscope::gltf {
namespace {

const Texture& first_texture(const ImageRecipe& recipe) {
    return *std::ranges::find_if(recipe, [](const ChannelSource& source) {
                return source.texture != nullptr;
            })->texture;
}

bool is_part_of(const ImageRecipe& recipe, const ImageRecipe& whole) {
    return std::ranges::equal(recipe, whole,
                              [](const ChannelSource& a, const ChannelSource& b) { return !a.matters || a == b; });
}

/// Large enough for each tile of a source to keep its pixels, within reason.
glm::ivec2 size_for(const ChannelSource& source) {
    constexpr float largest_tiled = 4096;
    const glm::vec2 own(source.texture->levels[0].width, source.texture->levels[0].height);
    const glm::mat3x2 tiling = glm::make_mat3x2(source.tiling.data());
    const glm::vec2 tiled(glm::dot(glm::abs(tiling[0]), own), glm::dot(glm::abs(tiling[1]), own));
    return glm::min(tiled, glm::max(own, largest_tiled));
}

/// The place among the source's pixels of one of the packed image's.
size_t source_pixel(const ChannelSource& source, const Image& from, const Image& image, size_t pixel) {
    const size_t row = pixel / image.width;
    const glm::dvec3 centre((static_cast<double>(pixel % image.width) + 0.5) / image.width,
                            1 - (static_cast<double>(row) + 0.5) / image.height, 1);
    const glm::dvec2 uv = glm::fract(glm::dmat3x2(glm::make_mat3x2(source.tiling.data())) * centre);
    const int x = std::min(static_cast<int>(uv.x * from.width), from.width - 1);
    const int y = std::min(static_cast<int>((1 - uv.y) * from.height), from.height - 1);
    return static_cast<size_t>(y) * from.width + x;
}

/// As large as the largest of its sources.
Image packed_image(const ImageRecipe& recipe, ExportWarnings& warnings) {
    glm::ivec2 size(1);
    for (const ChannelSource& source : recipe) {
        if (source.texture != nullptr)
            size = glm::max(size, size_for(source));
    }
    Image image = Image::of_size(size.x, size.y);
    std::ranges::fill(image.pixels, 255);
    const Texture* decoded = nullptr;
    Image from;
    for (size_t channel = 0; channel < recipe.size(); ++channel) {
        const ChannelSource& source = recipe.at(channel);
        if (source.texture == nullptr)
            continue;
        std::vector<uint8_t> converted(256);
        for (size_t texel = 0; texel < converted.size(); ++texel)
            converted[texel] = static_cast<uint8_t>(
                std::clamp(std::lround(255 * source.offset + source.scale * static_cast<float>(texel)), 0L, 255L));
        if (std::exchange(decoded, source.texture) != source.texture)
            from = image_to_write(*source.texture, warnings);
        for (size_t i = 0; i < image.pixels.size() / 4; ++i)
            image.pixels[4 * i + channel] =
                converted[from.pixels[4 * source_pixel(source, from, image, i) + static_cast<size_t>(source.channel)]];
    }
    return image;
}

/// Empty for a format that glTF does not take.
std::string_view mime_type_of(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG"))
        return "image/png";
    if (bytes.starts_with("\xFF\xD8\xFF"))
        return "image/jpeg";
    return bytes.size() > 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP" ? "image/webp" : "";
}

Json sampler_of(const TextureUse& use) {
    // The numbers that glTF takes from OpenGL, in the order of our enums.
    constexpr std::array<int, 3> wraps{10497, 33071, 33648};
    constexpr std::array<std::array<int, 2>, 3> filters{{{9987, 9986}, {9985, 9984}, {9729, 9728}}};
    return {{"magFilter", filters.back().at(static_cast<size_t>(use.magnify))},
            {"minFilter", filters.at(static_cast<size_t>(use.mip_filter)).at(static_cast<size_t>(use.minify))},
            {"wrapS", wraps.at(static_cast<size_t>(use.wrap_u))},
            {"wrapT", wraps.at(static_cast<size_t>(use.wrap_v))}};
}

} // namespace

ImageRecipe whole_image(const Texture& texture) {
    return {{{&texture, ColorChannel::Red},
             {&texture, ColorChannel::Green},
             {&texture, ColorChannel::Blue},
             {&texture, ColorChannel::Alpha}}};
}

int TextureWriter::image_for(const ImageRecipe& recipe) {
    const Texture& texture = first_texture(recipe);
    const bool is_own = is_part_of(recipe, whole_image(texture));
    const auto [image, added] = images_.try_emplace(is_own ? whole_image(texture) : recipe);
    if (!added)
        return image->second;
    const bool keeps_bytes = is_own && !mime_type_of(texture.file_bytes).empty() && has_sound_bytes(texture);
    const std::string& bytes =
        document_.images.emplace_back(keeps_bytes ? texture.file_bytes
                                                  : encode_png(is_own ? image_to_write(texture, document_.warnings)
                                                                      : packed_image(recipe, document_.warnings)));
    return image->second = document_.add("images", {{"name", texture.name.substr(texture.name.find_last_of("/\\") + 1)},
                                                    {"mimeType", mime_type_of(bytes)}});
}

Json TextureWriter::transform_of(const glm::mat3& uv_transform) {
    const glm::mat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1); // glTF's v runs down the image
    const glm::mat3 matrix = flip * uv_transform * flip;
    const glm::vec2 u(matrix[0]);
    const glm::vec2 v(matrix[1]);
    // Its columns are scale.x * (cos, -sin) and scale.y * (sin, cos). Of the two ways to mirror, take the lesser turn.
    const float side = glm::determinant(glm::mat2(u, v)) < 0 && u.x < 0 ? -1 : 1;
    const float angle = u != glm::vec2(0) ? std::atan2(-side * u.y, side * u.x) : std::atan2(v.x, v.y);
    const glm::vec2 scale(glm::dot(u, {std::cos(angle), -std::sin(angle)}),
                          glm::dot(v, {std::sin(angle), std::cos(angle)}));
    if (std::abs(glm::dot(u, v)) > 1e-4F * glm::length(u) * glm::length(v))
        document_.warn("a map is sheared, and glTF keeps only its turn and scale");

    Json json = Json::object();
    if (glm::vec2(matrix[2]) != glm::vec2(0))
        json["offset"] = numbers_of(glm::vec2(matrix[2]));
    if (angle != 0)
        json["rotation"] = angle;
    if (scale != glm::vec2(1))
        json["scale"] = numbers_of(scale);
    return json;
}

Json TextureWriter::info_for(const ImageRecipe& recipe, const TextureUse& use, size_t uv_set) {
    const int image = image_for(recipe);
    Json texture{{"sampler", document_.add_once("samplers", sampler_of(use))}};
    if (document_.json["images"][image]["mimeType"] == "image/webp")
        texture["extensions"]["EXT_texture_webp"]["source"] = image;
    else
        texture["source"] = image;

    Json info{{"index", document_.add_once("textures", std::move(texture))}};
    if (uv_set != 0)
        info["texCoord"] = uv_set;
    if (Json transform = transform_of(use.uv_transform); !transform.empty())
        info["extensions"]["KHR_texture_transform"] = std::move(transform);
    return info;
}

} // namespace rigscope::gltf
