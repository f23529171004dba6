#pragma once

#include "document/schema/contexts.h"

#include <nlohmann/json.hpp>

// The kinds of plain value. A kind has `read`, `write`, `check`, `link`, `unlink` and `visit`. Reading and checking
// throw a Refusal. Writing gives null to leave the member out. Linking returns whether all that it names was found.
namespace rigscope::schema {

using Json = nlohmann::ordered_json;

/// For kinds that refer to nothing, and are the same in the document and in the scene.
struct Plain {
    template <typename T>
    void check(const T&, Checking&) const {}
    template <typename T>
    bool link(const T& stored, T& live, const Linking&) const {
        live = stored;
        return true;
    }
    template <typename T>
    void unlink(const T& live, T& stored, const Unlinking&) const {
        stored = live;
    }
    template <typename T>
    void visit(T&, const ReferenceVisitor&) const {}
};

std::string text_in(const Json& json, const Reading& reading);
/// Not a number if the value is none.
double number_in(const Json& json, const Reading& reading);
/// The double that prints as the float does: 0.1, not 0.10000000149.
double shortest(float number);

struct Flag : Plain {
    static void read(const Json& json, bool& value, Reading& reading);
    static Json write(bool value, const Writing&) { return value; }
};

struct Text : Plain {
    static void read(const Json& json, std::string& value, Reading& reading) { value = text_in(json, reading); }
    static Json write(const std::string& value, const Writing&) { return value; }
};

inline constexpr double largest_number = 1e30;

/// A float, a double or an int.
class Number : public Plain {
public:
    explicit Number(double low = -largest_number, double high = largest_number) : low_(low), high_(high) {}

    template <typename T>
    void read(const Json& json, T& value, Reading& reading) const {
        value = static_cast<T>(checked(number_in(json, reading), reading.place));
    }
    template <typename T>
    Json write(T value, const Writing&) const {
        const double wide = clamped(widened(value));
        return std::is_integral_v<T> ? Json(static_cast<int64_t>(wide)) : Json(wide);
    }
    template <typename T>
    void check(T value, Checking& checking) const {
        checked(widened(value), checking.place);
    }

private:
    template <typename T>
    static double widened(T value) {
        if constexpr (std::is_same_v<T, float>)
            return shortest(value);
        else
            return value;
    }
    double checked(double value, const Place& place) const;
    double clamped(double value) const;

    double low_;
    double high_;
};

/// Typed as "x,y,z".
struct Vector : Plain {
    static void read(const Json& json, glm::vec3& value, Reading& reading);
    static Json write(const glm::vec3& value, const Writing&);
    static void check(const glm::vec3& value, Checking& checking);
};

/// Euler angles in the document, and a quaternion in the scene.
struct Rotation : Vector {
    static bool link(const glm::vec3& degrees, glm::quat& rotation, const Linking&) {
        rotation = glm::quat(from_euler_degrees(degrees));
        return true;
    }
    static void unlink(const glm::quat& rotation, glm::vec3& degrees, const Unlinking&) {
        degrees = stored_degrees(rotation);
    }
};

/// An enumeration or a small index, by the name of each value.
class Choice : public Plain {
public:
    Choice(std::initializer_list<std::string_view> names) : names_(names), versions_(names.size(), 1) {}

    /// Further values, which came with this version of the format.
    Choice and_since(int version, std::initializer_list<std::string_view> names) && {
        names_.insert(names_.end(), names);
        versions_.resize(names_.size(), version);
        return std::move(*this);
    }

    template <typename T>
    void read(const Json& json, T& value, Reading& reading) const {
        value = static_cast<T>(index_in(json, reading));
    }
    template <typename T>
    Json write(T value, const Writing& writing) const {
        writing.needs_version(versions_.at(static_cast<size_t>(value)));
        return names_.at(static_cast<size_t>(value));
    }
    template <typename T>
    void check(T value, Checking& checking) const {
        if (static_cast<size_t>(value) >= names_.size())
            refuse(checking.place);
    }

private:
    size_t index_in(const Json& json, const Reading& reading) const;
    [[noreturn]] void refuse(const Place& place) const;

    std::vector<std::string_view> names_;
    std::vector<int> versions_;
};

enum class Need : uint8_t { Required, Optional };

/// Absolute in the document, and relative in a file. An empty one is left out.
class File : public Plain {
public:
    explicit File(Need need) : need_(need) {}

    static void read(const Json& json, std::filesystem::path& path, Reading& reading);
    static Json write(const std::filesystem::path& path, const Writing& writing);
    void check(const std::filesystem::path& path, Checking& checking) const;
    static void visit(std::filesystem::path& path, const ReferenceVisitor& visitor) { visitor.file(path); }

private:
    Need need_;
};

/// The same, for the import options, which hold folders as text.
struct Folder : Plain {
    static void read(const Json& json, std::string& folder, Reading& reading);
    static Json write(const std::string& folder, const Writing& writing);
};

/// Another kind, which is left out of the file while it has this value.
template <typename Kind, typename T>
class Unless : public Kind {
public:
    Unless(T usual, Kind kind) : Kind(std::move(kind)), usual_(std::move(usual)) {}

    Json write(const T& value, const Writing& writing) const {
        return value == usual_ ? Json() : Kind::write(value, writing);
    }

private:
    T usual_;
};

/// A member that came with this version of the format. A file that has it says so, and an older release then refuses
/// the file, where it would lose the member. The kind must leave out its usual value.
template <typename Kind>
class Since : public Kind {
public:
    Since(int version, Kind kind) : Kind(std::move(kind)), version_(version) {}

    template <typename T>
    Json write(const T& value, const Writing& writing) const {
        Json json = Kind::write(value, writing);
        if (!json.is_null())
            writing.needs_version(version_);
        return json;
    }

private:
    int version_;
};

} // namespace rigscope::schema
