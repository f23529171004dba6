#pragma once

#include "import/fbx/tree.h"

#include <glm/glm.hpp>

#include <map>
#include <unordered_map>
#include <utility>

// Objects, their properties and their connections, the same for FBX 6 and 7.
namespace rigscope::fbx {

/// The Properties60 or Properties70 of a record, with the file's template behind them.
class Properties {
public:
    explicit Properties(const Record& owner, const Record* template_owner = nullptr);

    /// Empty if neither has the property.
    std::span<const Value> values(std::string_view name) const;
    bool has_own(std::string_view name) const;
    double number(std::string_view name, double missing) const;
    glm::dvec3 vector(std::string_view name, const glm::dvec3& missing) const;
    std::string_view text(std::string_view name) const;
    /// The first own property whose name ends with `|` and this in any letter case, as shader plug-ins name theirs; or
    /// empty.
    std::string_view name_ending(std::string_view last_part) const;

private:
    const Record* own_;
    const Record* defaults_;
};

struct Object;

/// The property of a link from an FBX 6 Model to another that shows the same mesh.
inline constexpr std::string_view shared_geometry = "(shared geometry)";

struct Link {
    const Object* object;
    std::string_view property; ///< of the parent; empty for a link to the object itself
};

struct Object {
    const Record& record;
    std::string_view kind;     ///< "Model", "Geometry", "Deformer"...
    std::string_view subclass; ///< "Mesh", "LimbNode", "Skin"...
    std::string name;
    Properties properties;
    std::vector<Link> children; ///< in the order of the connections
    std::vector<Link> parents;
    size_t attach_order = SIZE_MAX; ///< where its connection to its parent node stands among the connections

    /// An empty `of_subclass` takes any.
    std::vector<const Object*> children_of(std::string_view of_kind, std::string_view of_subclass = {}) const;
    const Object* first_child(std::string_view of_kind, std::string_view of_subclass = {}) const;
};

class Document {
public:
    /// Throws ReadError.
    explicit Document(std::string_view bytes);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const Tree& tree() const { return tree_; }
    bool is_version_6() const { return tree_.version < 7000; }
    const std::deque<Object>& objects() const { return objects_; }
    /// By its id or, in FBX 6, its qualified name. Null if there is none.
    const Object* find(const Value& id_or_name) const { return find_mutable(id_or_name); }

private:
    Object* find_mutable(const Value& id_or_name) const;
    std::pair<std::string, std::string> class_and_name(std::string_view qualified) const;
    void read_objects();
    void read_connections();

    Tree tree_;
    std::deque<Object> objects_;
    std::unordered_map<int64_t, Object*> by_id_;
    std::map<std::pair<std::string, std::string>, Object*> by_name_;
};

} // namespace rigscope::fbx
