#include "inspect/texture_view.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace rigscope {
namespace {

/// Brings a point into the image, as the repeat that holds `middle` shows it.
float unwrapped(float value, float middle, Wrap wrap) {
    const float tile = wrap == Wrap::Clamp ? 0 : std::floor(middle);
    return wrap == Wrap::Mirror && std::fmod(tile, 2.0F) != 0 ? tile + 1 - value : value - tile;
}

void add_uv_edges(const Mesh& mesh, const MeshPart& part, const TextureUse& use, std::vector<UvEdge>& edges) {
    const UvSet* const set = mesh.uv_sets.empty() ? nullptr : &mesh.uv_sets[uv_set_of(mesh, use.uv_set)];
    for (size_t first = part.first_index; first < part.first_index + part.index_count; first += 3) {
        std::array<glm::vec2, 3> corners{};
        for (size_t i = 0; i < 3; ++i) {
            const uint32_t vertex = mesh.indices[first + i];
            corners.at(i) =
                use.uv_transform * glm::vec3(set != nullptr ? set->uvs[vertex] : mesh.vertices[vertex].uv, 1);
        }
        const glm::vec2 middle = (corners[0] + corners[1] + corners[2]) / 3.0F;
        if (!is_finite(middle))
            continue;
        for (glm::vec2& corner : corners)
            corner = {unwrapped(corner.x, middle.x, use.wrap_u), 1 - unwrapped(corner.y, middle.y, use.wrap_v)};
        for (size_t i = 0; i < 3; ++i) {
            const glm::vec2 a = corners.at(i);
            const glm::vec2 b = corners.at((i + 1) % 3);
            if (a != b)
                edges.push_back(std::tie(a.x, a.y) < std::tie(b.x, b.y) ? UvEdge{a, b} : UvEdge{b, a});
        }
    }
}

/// Each step along the longer axis shares its ink between the two nearest pixels.
void trace_edge(glm::dvec2 from, glm::dvec2 to, Image& picture) {
    const glm::ivec2 size(picture.width, picture.height);
    const int along = std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? 0 : 1;
    const int across = 1 - along;
    if (from[along] > to[along])
        std::swap(from, to);
    const double slope = (to[across] - from[across]) / std::max(to[along] - from[along], 1e-9);
    const auto within = [&](double place) { return static_cast<int>(std::clamp<double>(place, 0, size[along])); };
    const auto ink = [&](int step, int side, double share) {
        glm::ivec2 pixel(step);
        pixel[across] = side;
        if (side < 0 || side >= size[across])
            return;
        uint8_t& alpha = picture.pixels[(static_cast<size_t>(pixel.y) * size.x + pixel.x) * 4 + 3];
        alpha = std::max(alpha, static_cast<uint8_t>(255 * share));
    };
    for (int step = within(from[along]), end = within(std::ceil(to[along])); step < end; ++step) {
        const double place = from[across] + slope * (step + 0.5 - from[along]) - 0.5;
        if (!(place > -1 && place < size[across]))
            continue;
        const double side = std::floor(place);
        ink(step, static_cast<int>(side), 1 - (place - side));
        ink(step, static_cast<int>(side) + 1, place - side);
    }
}

} // namespace

std::vector<TextureSlot> slots_of_texture(const Model& model, int texture) {
    std::vector<TextureSlot> slots;
    for (int material = 0; material < std::ssize(model.materials); ++material) {
        for (const MapKind kind : all_map_kinds) {
            if (model.materials[material].map(kind).texture == texture)
                slots.push_back({material, kind});
        }
    }
    return slots;
}

Image channel_as_grey(const Image& image, ColorChannel channel) {
    Image grey = image;
    for (uint8_t *pixel = grey.pixels.data(), *end = pixel + grey.pixels.size(); pixel != end; pixel += 4) {
        pixel[0] = pixel[1] = pixel[2] = pixel[static_cast<size_t>(channel)];
        pixel[3] = 255;
    }
    return grey;
}

std::vector<UvEdge> uv_layout(const Model& model, int texture) {
    std::vector<UvEdge> edges;
    std::set<std::tuple<int, uint32_t, int>> done; // placements share meshes
    for (const Placement& placement : model.placements) {
        const Mesh& mesh = model.meshes[placement.mesh];
        for (int variant = none; variant < std::ssize(placement.variant_materials); ++variant) {
            for (const MeshPart& part : mesh.parts) {
                const int material = placement.materials_in(variant)[part.material_slot];
                if (!done.emplace(placement.mesh, part.first_index, material).second)
                    continue;
                for_each_map(model.materials[material], [&](const TextureUse& use) {
                    if (use.texture == texture)
                        add_uv_edges(mesh, part, use, edges);
                });
            }
        }
    }
    std::ranges::sort(edges, {},
                      [](const UvEdge& edge) { return std::array{edge[0].x, edge[0].y, edge[1].x, edge[1].y}; });
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    return edges;
}

Image trace_uv_layout(std::span<const UvEdge> edges, const glm::ivec2& size, const glm::vec2& corner,
                      const glm::vec2& extent) {
    Image picture = Image::of_size(size.x, size.y);
    for (uint8_t *pixel = picture.pixels.data(), *end = pixel + picture.pixels.size(); pixel != end; pixel += 4)
        pixel[0] = pixel[1] = pixel[2] = 255;
    const auto to_pixel = [&](const glm::dvec2& share) { return glm::dvec2(corner) + share * glm::dvec2(extent); };
    for (const UvEdge& edge : edges)
        trace_edge(to_pixel(edge[0]), to_pixel(edge[1]), picture);
    return picture;
}

} // namespace rigscope
