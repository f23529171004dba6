#include "render/flat_texture.h"

#include "render/gl.h"

#include <algorithm>

namespace rigscope {
namespace {

Image every_nth_pixel(const Image& image, int step) {
    Image thinned = Image::of_size(std::max(image.width / step, 1), std::max(image.height / step, 1));
    auto next = thinned.pixels.begin();
    for (ptrdiff_t y = 0; y < thinned.height; ++y) {
        for (ptrdiff_t x = 0; x < thinned.width; ++x)
            next = std::copy_n(image.pixels.begin() + (y * image.width + x) * step * 4, 4, next);
    }
    return thinned;
}

} // namespace

struct FlatTexture::Object {
    gl::Texture texture;
};

FlatTexture::FlatTexture(const Image& image, Enlarging enlarging) : object_(std::make_unique<Object>()) {
    GLint longest = 1;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    const int step = (std::max(image.width, image.height) + longest - 1) / longest;
    const Image thinned = step > 1 ? every_nth_pixel(image, step) : Image();
    const Image& fitting = step > 1 ? thinned : image;

    gl::bind_texture(0, GL_TEXTURE_2D, object_->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, fitting.width, fitting.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 fitting.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, enlarging == Enlarging::Smooth ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

FlatTexture::~FlatTexture() = default;

uint32_t FlatTexture::name() const {
    return object_->texture.name();
}

} // namespace rigscope
