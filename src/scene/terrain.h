#pragma once

#include "model/model.h"

#include <filesystem>

namespace rigscope {

struct TerrainSettings {
    int cells = 128; ///< along each side
    float cell_size = 1;
    float height = 10;                    ///< of white in the heightmap
    std::filesystem::path heightmap;      ///< flat without one
    std::filesystem::path base_texture;   ///< stretched over the whole terrain
    std::filesystem::path detail_texture; ///< tiled; mid-grey leaves the base as it is
    float detail_tiles = 32;
    float fog_distance = 100; ///< at which little shows through; 0 for no fog

    bool operator==(const TerrainSettings&) const = default;
};

inline constexpr int most_terrain_cells = 1024;

/// A square of ground around the origin. It is read-only, so copies of a scene share one.
class Terrain {
public:
    /// An image that cannot be read is left out, and named in `problems()`.
    Terrain(TerrainSettings settings, UpAxis up);

    const TerrainSettings& settings() const { return settings_; }
    const SharedModel& model() const { return model_; }
    const std::vector<std::string>& problems() const { return problems_; }

    /// Of the drawn triangles, under a world point. Beyond the edge, the edge's.
    float height_at(const glm::vec3& point) const;
    /// Averaged over this distance to each side.
    glm::vec3 normal_at(const glm::vec3& point, float reach) const;

private:
    MipChain load(const std::filesystem::path& path);
    void sample_heights(const Image& heightmap);
    float corner_height(int column, int row) const;
    Mesh make_mesh() const;
    Model make_model();

    TerrainSettings settings_;
    glm::mat3 axes_;
    std::vector<float> heights_;
    std::vector<std::string> problems_;
    SharedModel model_;
};

using SharedTerrain = std::shared_ptr<const Terrain>;

} // namespace rigscope
