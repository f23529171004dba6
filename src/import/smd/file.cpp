#include "import/smd/file.h"

#include "base/text.h"
#include "import/limits.h"
#include "import/word_reader.h"

#include <algorithm>

namespace rigscope::smd {
namespace {

/// Takes the section's `end`. Some exporters leave out the file's last one.
bool section_ends(WordReader& words, File& file) {
    if (!words.at_end())
        return words.accept("end");
    file.warnings.push_back({"cut-short", std::format("the file stops at {}, with no 'end'", words.place())});
    return true;
}

/// Lines vary in length, so a missing number must not be taken from the next one.
WordReader& on_this_line(WordReader& words) {
    if (!words.at_line_end())
        return words;
    const std::string place = words.place();
    if (words.at_end())
        throw CutShort(place);
    throw ReadError("{}: the line has too few numbers", place);
}

glm::vec3 vector_on_line(WordReader& words) {
    return {on_this_line(words).number(), on_this_line(words).number(), on_this_line(words).number()};
}

void read_nodes(WordReader& words, File& file) {
    while (!words.accept("end")) {
        const int number = words.integer();
        limits::check(limits::bones, file.nodes.size() + 1);
        if (!file.nodes.emplace(number, Node{words.name(), on_this_line(words).integer()}).second)
            throw ReadError("{}: a second node has the number {}", words.place(), number);
    }
}

void read_skeleton(WordReader& words, File& file) {
    size_t strays = 0;
    std::optional<double> time;
    while (!section_ends(words, file)) {
        if (words.accept("time")) {
            time = file.times.emplace_back(on_this_line(words).integer());
            continue;
        }
        if (!time)
            words.refuse("'time'");
        const auto node = file.nodes.find(words.integer());
        const glm::vec3 position = vector_on_line(words);
        const glm::quat rotation(from_euler_degrees(glm::degrees(glm::dvec3(vector_on_line(words)))));
        if (node == file.nodes.end())
            ++strays;
        else
            node->second.frames.push_back({*time, {.translation = position, .rotation = rotation}});
        words.finish_line();
    }
    if (strays > 0)
        file.warnings.push_back(
            {"channel-without-bone",
             std::format("dropped {} for nodes that the file does not have", counted(strays, "key")), none, strays});
}

/// What the links leave of a whole weight goes to the vertex's own node.
void read_weights(WordReader& words, int own_node, File& file) {
    const auto add = [&](int node, float weight) {
        DraftCluster& cluster = file.clusters[node];
        const auto point = static_cast<uint32_t>(file.mesh.points.size());
        if (cluster.points.empty() || cluster.points.back() != point) {
            cluster.points.push_back(point);
            cluster.weights.push_back(0);
        }
        cluster.weights.back() += weight;
    };
    float left = 1;
    for (int links = words.at_line_end() ? 0 : words.integer(); links > 0; --links) {
        const int node = on_this_line(words).integer();
        const auto weight = static_cast<float>(on_this_line(words).number());
        add(node, weight);
        left -= weight;
    }
    constexpr float rounding = 0.002F;
    if (left > rounding && own_node >= 0)
        add(own_node, left);
}

/// Returns whether the line has more than was read.
bool read_corner(WordReader& words, File& file) {
    DraftMesh& mesh = file.mesh;
    const int own_node = words.integer();
    const glm::vec3 position = vector_on_line(words);
    mesh.normals.values.push_back(vector_on_line(words));
    const glm::vec2 uv{on_this_line(words).number(), on_this_line(words).number()};
    mesh.uv_sets[0].uvs.values.push_back(uv);
    read_weights(words, own_node, file);
    mesh.corner_points.push_back(static_cast<uint32_t>(mesh.points.size()));
    mesh.points.push_back(position);
    const bool has_more = !words.at_line_end() && words.peek() != "0";
    words.finish_line();
    return has_more;
}

/// A material's name is a whole line. It is empty where the corners follow at once.
std::string read_material(WordReader& words) {
    const std::string_view line = words.peek_line();
    const std::vector<std::string_view> parts = split(line, " \t");
    if (parts.size() >= 9 && std::ranges::all_of(std::span(parts).first(9), [](std::string_view part) {
            return parse_listed_number(part).has_value();
        }))
        return "";
    words.skip(line.size());
    const std::string_view name = trim(line);
    return std::string(name.size() > 1 && name.starts_with('"') && name.ends_with('"') ? name.substr(1, name.size() - 2)
                                                                                       : name);
}

void read_triangles(WordReader& words, File& file) {
    std::map<std::string, uint32_t> slots;
    size_t longer_lines = 0;
    file.mesh.uv_sets.resize(1, {"0"});
    while (!section_ends(words, file)) {
        std::string material = read_material(words);
        const auto [slot, is_new] = slots.try_emplace(to_lower(material), static_cast<uint32_t>(file.materials.size()));
        if (is_new)
            file.materials.push_back(std::move(material));
        for (int corner = 0; corner < 3; ++corner)
            longer_lines += read_corner(words, file) ? 1 : 0;
        file.mesh.face_sizes.push_back(3);
        file.mesh.face_slots.push_back(slot->second);
    }
    if (longer_lines > 0)
        file.warnings.push_back({"not-read",
                                 std::format("skipped what follows the weights of {}, such as further UV sets",
                                             counted(longer_lines, "vertex", "vertices")),
                                 none, longer_lines});
}

void skip_vertex_animation(WordReader& words, File& file) {
    while (!section_ends(words, file))
        words.finish_line();
    file.warnings.push_back({"not-read", "skipped the vertex animation: its shapes belong to another file's mesh"});
}

} // namespace

File parse(std::string_view text) {
    File file;
    WordReader words(text, "");
    if (words.accept("version"))
        file.version = words.integer();
    if (file.version < 1 || file.version > 3)
        throw ReadError("it is SMD version {}, and Rigscope reads versions 1 to 3", file.version);
    while (!words.at_end()) {
        if (words.accept("nodes"))
            read_nodes(words, file);
        else if (words.accept("skeleton"))
            read_skeleton(words, file);
        else if (words.accept("triangles"))
            read_triangles(words, file);
        else if (words.accept("vertexanimation"))
            skip_vertex_animation(words, file);
        else
            words.refuse("nodes, skeleton or triangles");
    }
    if (file.times.empty() && file.mesh.points.empty())
        throw CutShort(words.place());
    std::ranges::sort(file.times);
    file.times.erase(std::unique(file.times.begin(), file.times.end()), file.times.end());
    for (auto& [number, node] : file.nodes)
        std::ranges::stable_sort(node.frames, {}, &BoneFrame::tick);
    return file;
}

} // namespace rigscope::smd
