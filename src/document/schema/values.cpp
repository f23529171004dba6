#include "document/schema/values.h"

#include "base/files.h"
#include "base/text.h"
#include "os/path.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace rigscope::schema {
namespace {

namespace fs = std::filesystem;

bool is_typed(const Json& json, const Reading& reading) {
    return reading.typing != nullptr && json.is_string();
}

bool fits_a_vector(double number) {
    return std::abs(number) < largest_number;
}

fs::path path_meant_by(const std::string& text, std::span<const fs::path> folders) {
    std::string with_slashes = text; // it may have been typed on Windows
    std::ranges::replace(with_slashes, '\\', '/');
    for (const fs::path& folder : folders) {
        for (const std::string& spelling : {text, with_slashes}) {
            if (const fs::path path = os::path_from_folder(folder, path_from_text(spelling)); !is_missing(path))
                return full_path(path);
        }
    }
    return full_path(os::path_from_folder(folders[0], path_from_text(with_slashes)));
}

} // namespace

std::string text_in(const Json& json, const Reading& reading) {
    if (!json.is_string())
        reading.place.refuse("must be text");
    return json.get<std::string>();
}

double number_in(const Json& json, const Reading& reading) {
    if (is_typed(json, reading))
        return parse_number(trim(json.get_ref<const std::string&>())).value_or(NAN);
    return json.is_number() ? json.get<double>() : NAN;
}

double shortest(float number) {
    return parse_number(std::format("{}", number + 0.0F)).value_or(number);
}

void Flag::read(const Json& json, bool& value, Reading& reading) {
    const std::optional<bool> flag = is_typed(json, reading) ? parse_switch(json.get<std::string>())
                                     : json.is_boolean()     ? std::optional(json.get<bool>())
                                                             : std::nullopt;
    if (!flag)
        reading.place.refuse(reading.typing != nullptr ? "must be on or off" : "must be true or false");
    value = *flag;
}

double Number::checked(double value, const Place& place) const {
    if (value >= low_ && value <= high_)
        return value;
    place.refuse(low_ > -largest_number
                     ? std::format("must be a number from {} to {}", format_number(low_), format_number(high_))
                     : "must be a number");
}

double Number::clamped(double value) const {
    return std::clamp(std::isfinite(value) ? value : 0, low_, high_);
}

void Vector::read(const Json& json, glm::vec3& value, Reading& reading) {
    const Json parts = is_typed(json, reading) ? Json(split(json.get_ref<const std::string&>(), ", ")) : json;
    for (int axis = 0; axis < 3; ++axis) {
        const double number = parts.is_array() && parts.size() == 3 ? number_in(parts[axis], reading) : NAN;
        if (!fits_a_vector(number))
            reading.place.refuse("must be three numbers");
        value[axis] = static_cast<float>(number);
    }
}

Json Vector::write(const glm::vec3& value, const Writing&) {
    return {shortest(value.x), shortest(value.y), shortest(value.z)};
}

void Vector::check(const glm::vec3& value, Checking& checking) {
    if (!fits_a_vector(value.x) || !fits_a_vector(value.y) || !fits_a_vector(value.z))
        checking.place.refuse("must be three numbers");
}

size_t Choice::index_in(const Json& json, const Reading& reading) const {
    const auto found = std::ranges::find(names_, to_lower(text_in(json, reading)));
    if (found == names_.end())
        refuse(reading.place);
    return static_cast<size_t>(found - names_.begin());
}

void Choice::refuse(const Place& place) const {
    place.refuse(std::format("must be one of {}", join(names_, ", ")));
}

void File::read(const Json& json, fs::path& path, Reading& reading) {
    const std::string text = text_in(json, reading);
    const auto [known, is_new] = reading.paths.try_emplace(text);
    if (is_new && !text.empty())
        known->second = path_meant_by(text, reading.folders);
    path = known->second;
    if (reading.typing != nullptr)
        reading.typed_paths[reading.place.text()] = path;
}

Json File::write(const fs::path& path, const Writing& writing) {
    if (path.empty())
        return {};
    return path_to_text(writing.folder.empty() ? path : os::way_from_folder(writing.folder, path));
}

void File::check(const fs::path& path, Checking& checking) const {
    if (path.empty() && need_ == Need::Required)
        checking.place.refuse("is missing");
}

void Folder::read(const Json& json, std::string& folder, Reading& reading) {
    fs::path path;
    File::read(json, path, reading);
    folder = os::path_to_utf8(path.empty() ? path : full_path(path / "x").parent_path());
}

Json Folder::write(const std::string& folder, const Writing& writing) {
    return File::write(os::path_from_utf8(folder), writing);
}

} // namespace rigscope::schema
