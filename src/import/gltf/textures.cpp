#include "import/gltf/textures.h"

#include <cmath>

namespace rigscope::gltf {
namespace {

/// The index of the image that is likeliest to be decoded. A texture need not have any.
Item source_of(const Item& texture) {
    if (Item webp = texture.extension("EXT_texture_webp")["source"])
        return webp;
    Item source = texture["source"];
    for (const std::string& name : texture["extensions"].keys())
        source = source ? source : texture.extension(name)["source"];
    return source;
}

// The numbers are OpenGL's.
void read_sampler(const Item& sampler, TextureUse& use) {
    constexpr uint64_t nearest = 9728;
    constexpr uint64_t linear = 9729;
    constexpr uint64_t nearest_mipmap_nearest = 9984;
    constexpr uint64_t linear_mipmap_nearest = 9985;
    constexpr uint64_t nearest_mipmap_linear = 9986;
    constexpr uint64_t clamp_to_edge = 33071;
    constexpr uint64_t mirrored_repeat = 33648;
    const auto wrap = [&](const char* key) {
        const uint64_t mode = sampler[key].whole(0);
        return mode == clamp_to_edge ? Wrap::Clamp : mode == mirrored_repeat ? Wrap::Mirror : Wrap::Repeat;
    };
    use.wrap_u = wrap("wrapS");
    use.wrap_v = wrap("wrapT");
    use.magnify = sampler["magFilter"].whole(0) == nearest ? Filter::Nearest : Filter::Linear;
    const uint64_t minify = sampler["minFilter"].whole(0);
    if (minify == nearest || minify == nearest_mipmap_nearest || minify == nearest_mipmap_linear)
        use.minify = Filter::Nearest;
    if (minify == nearest || minify == linear)
        use.mip_filter = MipFilter::NoMipmaps;
    else if (minify == nearest_mipmap_nearest || minify == linear_mipmap_nearest)
        use.mip_filter = MipFilter::Nearest;
}

/// KHR_texture_transform is of UVs whose v runs down the image.
glm::mat3 upward_uv_transform(const Item& transform) {
    const glm::vec2 offset = transform["offset"].numbers_or(glm::vec2(0));
    const glm::vec2 scale = transform["scale"].numbers_or(glm::vec2(1));
    const float cosine = std::cos(transform["rotation"].number(0));
    const float sine = std::sin(transform["rotation"].number(0));
    const glm::mat3 downward(glm::vec3(cosine, -sine, 0) * scale.x, glm::vec3(sine, cosine, 0) * scale.y,
                             glm::vec3(offset, 1));
    const glm::mat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
    return flip * downward * flip;
}

} // namespace

TextureUse TextureConverter::use_of(const Item& info, ColorChannel channel) {
    if (!info)
        return {};
    const Item texture = conversion_.file.entry("textures", info["index"]);
    const Item source = source_of(texture);
    if (!source) {
        conversion_.leave_out("a texture that names no image is not drawn");
        return {};
    }
    const Item transform = info.extension("KHR_texture_transform");
    TextureUse use{.texture = texture_for(source),
                   .uv_transform = upward_uv_transform(transform),
                   .uv_set = std::to_string(transform["texCoord"].whole(info["texCoord"].whole(0))),
                   .channel = channel};
    if (const Item sampler = texture["sampler"])
        read_sampler(conversion_.file.entry("samplers", sampler), use);
    return use;
}

int TextureConverter::texture_for(const Item& image_index) {
    const Item image = conversion_.file.entry("images", image_index);
    if (const auto known = texture_of_image_.find(image_index.whole()); known != texture_of_image_.end())
        return known->second;
    const std::string uri = image["uri"].text();
    std::optional<std::string> bytes = data_of_uri(uri);
    if (uri.empty())
        bytes = conversion_.file.view(image["bufferView"]);
    if (!bytes)
        return texture_of_image_[image_index.whole()] = conversion_.draft.texture_named({uri});

    conversion_.file.count_input(bytes->size());
    std::string name = image["name"].text();
    if (name.empty())
        name = std::format("embedded_{}", embedded_count_);
    ++embedded_count_;
    return texture_of_image_[image_index.whole()] =
               append(conversion_.draft.textures, DraftTexture{{std::move(name)}, std::move(*bytes)});
}

} // namespace rigscope::gltf
