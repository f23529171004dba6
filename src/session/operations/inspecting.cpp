#include "base/text.h"
#include "inspect/measure.h"
#include "inspect/weights.h"
#include "scene/lookup.h"
#include "session/operations/groups.h"

#include <algorithm>

namespace rigscope::operations {
namespace {

void answer_with(Task& task, std::string text) {
    task.outcome().status = text;
    task.outcome().answer = std::move(text);
}

/// By its key among `names`. The error names the nearest.
Result<int> part_named(const Task& task, std::string_view what, std::span<const std::string> names,
                       const std::string& word) {
    if (const int found = index_with_key(names, word); found != none)
        return found;
    const std::string hint =
        names.empty() ? "it has none" : std::format("the nearest: '{}'", join(nearest_names(word, names, 3), "', '"));
    return fail(task.about_the_model({printable(std::format("no {} is named '{}'; {}", what, word, hint))}));
}

Result<> tell_of_vertex(Task& task, const std::string& mesh_word, int vertex) {
    const Model& model = *task.instance().model;
    const Result<int> found = part_named(task, "mesh", placement_names(model), mesh_word);
    if (!found)
        return fail(found.error());
    const Placement& placement = model.placements[*found];
    if (const size_t count = model.meshes[placement.mesh].vertices.size(); static_cast<size_t>(vertex) >= count)
        return fail(
            task.about_the_model({std::format("'{}' has {}, and they count from 0: there is no {}",
                                              printable(mesh_word), counted(count, "vertex", "vertices"), vertex)}));
    answer_with(task, describe_vertex(model, *found, static_cast<uint32_t>(vertex)));
    return {};
}

void tell_size(Task& task) {
    answer_with(task, describe_size(size_of_model(task.instance())));
}

void tell_distance(Task& task, const glm::vec3& from, const glm::vec3& to) {
    answer_with(task, describe_length(glm::distance(glm::dvec3(from), glm::dvec3(to)), meters_per_unit(task.scene())));
}

Result<> switch_map(Task& task, const std::string& material_word, int kind, bool on) {
    const Model& model = *task.instance().model;
    const std::vector<std::string> names = material_names(model);
    const Result<int> material = part_named(task, "material", names, material_word);
    if (!material)
        return fail(material.error());
    const HiddenMap map{key_of_index(names, *material), static_cast<MapKind>(kind)};
    if (!model.materials[*material].has_map(map.kind))
        return fail(
            task.about_the_model({std::format("'{}' has no {} map", printable(map.material), map_words.at(kind))}));
    std::vector<HiddenMap>& hidden = task.view().display.hidden_maps;
    std::erase(hidden, map);
    if (!on)
        hidden.push_back(map);
    return {};
}

} // namespace

std::vector<Operation> inspecting_operations() {
    return {
        operation("vertex", "Say which bones move a vertex, and by how much", tell_of_vertex, word("MESH"),
                  whole_number("N", 0)),
        operation("size", "Say how tall, wide and deep the model is, in metres", tell_size),
        operation("measure", "Say how far apart two points are, in metres", tell_distance, point(), point()),
        operation("map", "Draw a material with or without one of its maps", switch_map, word("MATERIAL"),
                  choice({map_words.begin(), map_words.end()}), on_or_off()),
        operation("all-maps", "Draw every map again", [](Task& task) { task.view().display.hidden_maps.clear(); }),
    };
}

} // namespace rigscope::operations
