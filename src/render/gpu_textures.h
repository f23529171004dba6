#pragma once

#include "errors/result.h"
#include "model/model.h"
#include "render/gl.h"

#include <future>
#include <list>
#include <map>

namespace rigscope {

/// One model's textures, each uploaded when it is first drawn. A deferred one is first decoded on another thread. The
/// model must outlive this.
class GpuTextures {
public:
    /// Colours are stored as sRGB, data such as normals as it is. Until a deferred texture has come, it is one texel
    /// that suits the kind of map.
    const gl::Texture& texture(const Model& model, int index, MapKind kind, bool is_color);

    bool has_more_to_come() const { return !pending_.empty(); }
    /// Uploads the next one that has been decoded, and returns whether there was one. With `wait` there is, if any is
    /// to come. A texture that cannot be decoded is an error once, and keeps its one texel.
    Result<bool> fill_in(bool wait);

private:
    struct Pending {
        const Texture* source;
        bool is_color;
        const gl::Texture* texture;
        std::future<Result<MipChain>> levels; ///< once its turn has come
    };

    void start_decoding();

    std::map<std::pair<int, bool>, gl::Texture> textures_;
    std::list<Pending> pending_;
};

} // namespace rigscope
