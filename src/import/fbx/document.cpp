#include "import/fbx/document.h"

#include "base/text.h"
#include "import/read_error.h"

#include <algorithm>

namespace rigscope::fbx {
namespace {

const Record* property_list(const Record& owner) {
    return owner["Properties70"] ? &owner["Properties70"] : &owner["Properties60"];
}

const Record* row_named(const Record& list, std::string_view name) {
    const auto found = std::ranges::find(list.children, name, [](const Record& row) { return row.text(); });
    return found == list.children.end() ? nullptr : &*found;
}

} // namespace

Properties::Properties(const Record& owner, const Record* template_owner)
    : own_(property_list(owner)), defaults_(template_owner != nullptr ? property_list(*template_owner) : nullptr) {}

std::span<const Value> Properties::values(std::string_view name) const {
    const Record* row = row_named(*own_, name);
    if (row == nullptr && defaults_ != nullptr)
        row = row_named(*defaults_, name);
    if (row == nullptr)
        return {};
    const size_t heading = row->name == "P" ? 4 : 3; // the name, its types and its flags
    return std::span(row->values).subspan(std::min(heading, row->values.size()));
}

bool Properties::has_own(std::string_view name) const {
    return row_named(*own_, name) != nullptr;
}

double Properties::number(std::string_view name, double missing) const {
    const std::span<const Value> found = values(name);
    return found.empty() ? missing : number_of(found[0]);
}

glm::dvec3 Properties::vector(std::string_view name, const glm::dvec3& missing) const {
    const std::span<const Value> found = values(name);
    return found.size() < 3 ? missing : glm::dvec3(number_of(found[0]), number_of(found[1]), number_of(found[2]));
}

std::string_view Properties::text(std::string_view name) const {
    const std::span<const Value> found = values(name);
    return found.empty() ? std::string_view() : text_of(found[0]);
}

std::string_view Properties::name_ending(std::string_view last_part) const {
    for (const Record& row : own_->children) {
        const size_t bar = row.text().rfind('|');
        if (bar != std::string_view::npos && equal_ignoring_case(row.text().substr(bar + 1), last_part))
            return row.text();
    }
    return {};
}

std::vector<const Object*> Object::children_of(std::string_view of_kind, std::string_view of_subclass) const {
    std::vector<const Object*> found;
    for (const Link& link : children) {
        if (link.object->kind == of_kind && (of_subclass.empty() || link.object->subclass == of_subclass))
            found.push_back(link.object);
    }
    return found;
}

const Object* Object::first_child(std::string_view of_kind, std::string_view of_subclass) const {
    const std::vector<const Object*> found = children_of(of_kind, of_subclass);
    return found.empty() ? nullptr : found[0];
}

Document::Document(std::string_view bytes) : tree_{bytes} {
    if (is_binary(bytes))
        parse_binary(tree_);
    else
        parse_ascii(tree_);
    // Text can be cut between two sections without breaking its syntax.
    for (const char* section : {"Objects", "Connections"}) {
        const Record& found = tree_.root[section];
        if (!found || (!tree_.binary && bytes.find('}', found.offset) == std::string_view::npos))
            throw CutShort(std::format("{}, before its {}", tree_.place(bytes.size()), section));
    }
    read_objects();
    read_connections();
}

std::pair<std::string, std::string> Document::class_and_name(std::string_view qualified) const {
    const std::string_view separator = tree_.binary ? std::string_view("\0\1", 2) : "::";
    const size_t at = qualified.find(separator);
    if (at == std::string_view::npos)
        return {"", tree_.unescaped(qualified)};
    const std::string before(qualified.substr(0, at));
    const std::string after = tree_.unescaped(qualified.substr(at + separator.size()));
    return tree_.binary ? std::pair(after, before) : std::pair(before, after);
}

Object* Document::find_mutable(const Value& id_or_name) const {
    if (const auto* id = std::get_if<int64_t>(&id_or_name)) {
        const auto found = by_id_.find(*id);
        return found == by_id_.end() ? nullptr : found->second;
    }
    const auto found = by_name_.find(class_and_name(text_of(id_or_name)));
    return found == by_name_.end() ? nullptr : found->second;
}

void Document::read_objects() {
    std::map<std::string_view, const Record*> templates;
    for (const Record& definition : tree_.root["Definitions"].children)
        templates.emplace(definition.text(), &definition["PropertyTemplate"]);

    for (const Record& record : tree_.root["Objects"].children) {
        const auto* id = record.values.empty() ? nullptr : std::get_if<int64_t>(record.values.data());
        const size_t name_at = id != nullptr ? 1 : 0;
        const auto qualified = class_and_name(record.text(name_at));
        Object& object = objects_.emplace_back(Object{record, record.name, record.text(name_at + 1), qualified.second,
                                                      Properties(record, templates[record.name])});
        if (id != nullptr)
            by_id_.emplace(*id, &object);
        else
            by_name_.emplace(qualified, &object);
        // In FBX 6, instances connect to the mesh inside another Model by this name.
        if (record["NodeAttributeName"] && record["Vertices"])
            by_name_.emplace(class_and_name(record["NodeAttributeName"].text()), &object);
    }
}

void Document::read_connections() {
    const std::vector<Record>& connections = tree_.root["Connections"].children;
    for (size_t order = 0; order < connections.size(); ++order) {
        const Record& connection = connections[order];
        const std::string_view kind = connection.text();
        if (connection.values.size() < 3 || (kind != "OO" && kind != "OP"))
            continue;
        Object* const child = find_mutable(connection.values[1]);
        Object* const parent = find_mutable(connection.values[2]);
        if (child == nullptr)
            continue;
        std::string_view property = kind == "OP" ? connection.text(3) : "";
        if (child->kind == "Model" && is_version_6() && class_and_name(connection.text(1)).first == "Geometry")
            property = shared_geometry;
        if (property.empty() && (parent == nullptr || parent->kind == "Model"))
            child->attach_order = std::min(child->attach_order, order);
        if (parent != nullptr && parent != child) {
            parent->children.push_back({child, property});
            child->parents.push_back({parent, property});
        }
    }
}

} // namespace rigscope::fbx
