#include "export/code/rig_class.h"

#include "base/files.h"
#include "base/text.h"

#include <algorithm>
#include <format>

namespace rigscope::code {
namespace {

/// `first` goes before words that could not begin a name.
Words words_of(std::string_view text, const char* first) {
    const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
    const auto is_kept = [&](char c) { return is_lower(c) || is_upper(c) || (c >= '0' && c <= '9'); };
    Words words;
    char before = ' ';
    for (const char letter : text) {
        if (is_kept(letter) && (!is_kept(before) || (is_upper(letter) && is_lower(before))))
            words.emplace_back();
        if (is_kept(letter))
            words.back() += is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
        before = letter;
    }
    if (words.empty() || !is_lower(words[0][0]))
        words.insert(words.begin(), first);
    return words;
}

/// One of a bone's nine rotation sliders. They sort in the order that their turns apply.
using SliderPlace = std::tuple<int, Space, int>;

class RigClassBuilder {
public:
    explicit RigClassBuilder(const Instance& instance) : instance_(instance) {}

    void add_pin(const Pin& pin) {
        if (drivers_.try_emplace({pin.bone, pin.space, pin.axis}, rig_.sliders.size(), false).second)
            add_slider(pin.label, {pin.low_degrees, pin.high_degrees},
                       instance_.edit_of(pin.bone).in(pin.space).turn_degrees[pin.axis]);
    }

    void add_control(const VehicleControl& control) {
        for (const DriveBinding& hinge : control.hinges)
            drivers_.try_emplace({hinge.bone, Space::Local, hinge.axis}, rig_.sliders.size(), hinge.reversed);
        add_slider(control.title, {control.low_degrees, control.high_degrees}, degrees_of(control, instance_));
    }

    RigClass build(std::string_view name) {
        rig_.name = words_of(name, "rig");
        if (rig_.name.back() != "rig")
            rig_.name.emplace_back("rig");
        int last_bone = none;
        for (const auto& [place, driver] : drivers_) {
            const auto [index, space, axis] = place;
            const Skeleton& bones = instance_.model->bones;
            const Bone& bone = bones[index];
            if (std::exchange(last_bone, index) != index)
                rig_.bones.push_back({.name = bone.name,
                                      .namesakes_before = static_cast<int>(std::ranges::count(
                                          bones.begin(), bones.begin() + index, bone.name, &Bone::name)),
                                      .origin_to_pivot = glm::vec3(0) - bone.rest.rotation * bone.rest.origin});
            const glm::vec3 unit = glm::mat3(driver.second ? -1 : 1)[axis];
            rig_.bones.back().turns.push_back(
                {driver.first, space == Space::Local ? bone.rest.rotation * unit : unit, space == Space::World});
        }
        return rig_;
    }

    ExportWarnings warnings() const {
        ExportWarnings warnings;
        const Skeleton& bones = instance_.model->bones;
        for (auto [bone, edit] : instance_.setup.edits) {
            for (const auto& [place, driver] : drivers_) {
                if (std::get<0>(place) == bone)
                    edit.in(std::get<Space>(place)).turn_degrees[std::get<2>(place)] = 0;
            }
            if (edit != BoneEdit{})
                warnings.push_back(
                    std::format("what no slider sets of the edit of '{}' was left out", bones[bone].name));
        }
        if (instance_.setup.drivers != Drivers{})
            warnings.emplace_back("the drivers and their limits were left out");
        const auto inherits_otherwise = [&](const Bone& bone) {
            return bone.inheritance != ScaleInheritance::Product && bone.parent != none &&
                   bones[bone.parent].rest.scale != glm::vec3(1);
        };
        if (std::ranges::any_of(bones, inherits_otherwise))
            warnings.emplace_back("some bones inherit scale in a way that no engine does; load an export of the model");
        return warnings;
    }

private:
    void add_slider(std::string_view label, const glm::vec2& range, float value) {
        const Words wanted = words_of(label, "slider");
        for (int number = 1;; ++number) {
            Words name = wanted;
            if (number > 1)
                name.push_back(std::to_string(number));
            name.emplace_back("degrees");
            if (taken_.insert(join(name, "")).second)
                return rig_.sliders.push_back({name, range.x, range.y, std::clamp(value, range.x, range.y)});
        }
    }

    const Instance& instance_;
    RigClass rig_;
    std::map<SliderPlace, std::pair<size_t, bool>> drivers_; ///< the slider, and whether it turns the other way
    std::set<std::string> taken_;
};

} // namespace

std::string pascal_case(const Words& words) {
    std::string text;
    for (const std::string& word : words)
        text += (word[0] >= 'a' ? static_cast<char>(word[0] - 'a' + 'A') : word[0]) + word.substr(1);
    return text;
}

std::string snake_case(const Words& words) {
    return join(words, "_");
}

std::string float_literal(float number) {
    const std::string digits = format_number(std::abs(number) < 1e-7F ? 0 : number);
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

} // namespace rigscope::code

namespace rigscope {

bool is_code_file(const std::filesystem::path& path) {
    const std::string extension = lower_extension(path);
    return extension == ".cs" || extension == ".h" || extension == ".hpp";
}

Result<GeneratedCode> generate_code(const Instance& instance, std::span<const VehicleControl> controls,
                                    const std::filesystem::path& path) {
    if (!is_code_file(path))
        return fail("{}: code is written as C# or C++, so the name must end in .cs, .h or .hpp", shown(path));
    if (instance.setup.pins.empty() && controls.empty())
        return fail("{}: there is no slider to write; pin one first", shown(path));
    code::RigClassBuilder builder(instance);
    for (const Pin& pin : instance.setup.pins)
        builder.add_pin(pin);
    for (const VehicleControl& control : instance.setup.pins.empty() ? controls : controls.first(0))
        builder.add_control(control);
    const code::RigClass rig = builder.build(shown(path.stem()));
    return GeneratedCode{lower_extension(path) == ".cs" ? code::csharp_for(rig) : code::cpp_for(rig),
                         builder.warnings()};
}

} // namespace rigscope
