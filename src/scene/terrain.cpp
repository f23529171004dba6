#include "scene/terrain.h"

#include "base/files.h"
#include "image/decode.h"
#include "os/path.h"

namespace rigscope {

Terrain::Terrain(TerrainSettings settings, UpAxis up) : settings_(std::move(settings)), axes_(upright_axes(up)) {
    const auto corners = static_cast<size_t>(settings_.cells) + 1;
    heights_.assign(corners * corners, 0);
    if (const MipChain heightmap = load(settings_.heightmap); !heightmap.empty())
        sample_heights(heightmap[0]);
    model_ = std::make_shared<const Model>(make_model());
}

MipChain Terrain::load(const std::filesystem::path& path) {
    if (path.empty())
        return {};
    Result<MipChain> levels = read_file(path).and_then([&](const std::string& bytes) {
        return decode_image(bytes).transform_error(
            [&](const Error& error) { return Error{std::format("{}: {}", shown(path), error.message)}; });
    });
    if (!levels)
        problems_.push_back("the terrain does without " + levels.error().message);
    return std::move(levels).value_or(MipChain{});
}

void Terrain::sample_heights(const Image& heightmap) {
    const glm::ivec2 last(heightmap.width - 1, heightmap.height - 1);
    const auto grey_at = [&](const glm::ivec2& pixel) {
        const glm::ivec2 inside = glm::min(pixel, last);
        const uint8_t* const rgb = &heightmap.pixels[4 * (static_cast<size_t>(inside.y) * heightmap.width + inside.x)];
        return static_cast<float>(rgb[0] + rgb[1] + rgb[2]) / (3 * 255);
    };
    for (int i = 0; i < std::ssize(heights_); ++i) {
        const glm::vec2 place = glm::vec2(i % (settings_.cells + 1), i / (settings_.cells + 1)) * glm::vec2(last) /
                                static_cast<float>(settings_.cells);
        const glm::ivec2 pixel(place);
        const auto along_row = [&](int row) {
            return glm::mix(grey_at(pixel + glm::ivec2(0, row)), grey_at(pixel + glm::ivec2(1, row)),
                            glm::fract(place.x));
        };
        heights_[i] = settings_.height * glm::mix(along_row(0), along_row(1), glm::fract(place.y));
    }
}

float Terrain::corner_height(int column, int row) const {
    return heights_[static_cast<size_t>(row) * (settings_.cells + 1) + column];
}

float Terrain::height_at(const glm::vec3& point) const {
    const auto cells = static_cast<float>(settings_.cells);
    const glm::vec2 place =
        glm::vec2(glm::dot(point, axes_[0]), glm::dot(point, axes_[2])) / settings_.cell_size + cells / 2;
    const glm::vec2 inside = is_finite(place) ? glm::clamp(place, 0.0F, cells) : glm::vec2(0);
    const glm::ivec2 cell = glm::min(glm::ivec2(inside), settings_.cells - 1);
    const glm::vec2 part = inside - glm::vec2(cell);
    const float right = corner_height(cell.x + 1, cell.y);
    const float front = corner_height(cell.x, cell.y + 1);
    if (part.x + part.y <= 1)
        return corner_height(cell.x, cell.y) * (1 - part.x - part.y) + right * part.x + front * part.y;
    return corner_height(cell.x + 1, cell.y + 1) * (part.x + part.y - 1) + right * (1 - part.y) + front * (1 - part.x);
}

glm::vec3 Terrain::normal_at(const glm::vec3& point, float reach) const {
    const auto fall_along = [&](const glm::vec3& way) {
        return way * (height_at(point - way * reach) - height_at(point + way * reach));
    };
    return normalize_or(fall_along(axes_[0]) + fall_along(axes_[2]) + axes_[1] * (2 * reach), axes_[1]);
}

Mesh Terrain::make_mesh() const {
    const auto cells = static_cast<uint32_t>(settings_.cells);
    Mesh mesh{.name = "terrain", .point_count = static_cast<uint32_t>(heights_.size())};
    for (uint32_t i = 0; i < heights_.size(); ++i) {
        const glm::uvec2 corner(i % (cells + 1), i / (cells + 1));
        const glm::vec2 share = glm::vec2(corner) / static_cast<float>(cells);
        const glm::vec2 level = (share - 0.5F) * (static_cast<float>(cells) * settings_.cell_size);
        const glm::vec3 position = axes_ * glm::vec3(level.x, heights_[i], level.y);
        mesh.vertices.push_back({.position = position,
                                 .normal = normal_at(position, settings_.cell_size),
                                 .uv = {share.x, 1 - share.y},
                                 .point = i});
        mesh.bounds.include(position);
        if (corner.x < cells && corner.y < cells)
            mesh.indices.insert(mesh.indices.end(), {i, i + cells + 1, i + 1, i + 1, i + cells + 1, i + cells + 2});
    }
    mesh.parts = {{0, static_cast<uint32_t>(mesh.indices.size())}};
    return mesh;
}

Model Terrain::make_model() {
    Model model{.bones = {{"terrain", none, 1}},
                .meshes = {make_mesh()},
                .placements = {{.materials = {0}}},
                .materials = {{"terrain", {0.17F, 0.22F, 0.09F}}}};
    Material& material = model.materials[0];
    const auto use = [&](const std::filesystem::path& path, MapKind kind, Wrap wrap, float tiles) {
        if (MipChain levels = load(path); !levels.empty()) {
            material.map(kind) = {static_cast<int>(model.textures.size()), wrap, wrap, glm::mat3(glm::mat2(tiles))};
            model.textures.push_back({shown(path.filename()), os::path_to_utf8(path), std::move(levels)});
        }
    };
    use(settings_.base_texture, MapKind::Diffuse, Wrap::Clamp, 1);
    if (!model.textures.empty())
        material.diffuse = glm::vec3(1);
    use(settings_.detail_texture, MapKind::Detail, Wrap::Repeat, settings_.detail_tiles);
    return model;
}

} // namespace rigscope
