#include "scene/vehicle.h"

#include "base/text.h"
#include "scene/clearance.h"

#include <algorithm>

namespace rigscope {
namespace {

using Kind = VehicleControl::Kind;
using NameWords = std::initializer_list<std::string_view>;

/// Each takes a pass over the model's triangles.
constexpr size_t most_of_a_kind = 4;

bool is_named_like(const Bone& bone, NameWords words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return contains_ignoring_case(bone.name, word); });
}

/// Those from `first` to `end` that fit, and lie below no other that does.
template <typename Fits>
std::vector<int> outermost(const Skeleton& bones, int first, int end, const Fits& fits) {
    std::vector<int> found;
    for (int bone = first; bone < end;) {
        const bool is_one = fits(bone);
        if (is_one)
            found.push_back(bone);
        bone = is_one ? bones[bone].subtree_end : bone + 1;
    }
    return found;
}

class VehicleReader {
public:
    explicit VehicleReader(const Model& model) : model_(model), bones_(model.bones) {}

    std::vector<VehicleControl> read() && {
        const std::vector<int> turrets = first_few(named({"turret"}));
        const std::vector<int> wheels = outermost(bones_, 0, bone_count(), [&](int bone) { return is_wheel(bone); });
        if (turrets.empty() && wheels.empty())
            return {};
        rest_ = rest_pose(model_);
        body_ = body_axes(model_);
        for (const int turret : turrets)
            add_turret(turret);
        for (const int hatch : first_few(named({"hatch"})))
            add_hatch(hatch);
        add_steering();
        add_together(Kind::Wheels, wheels, body_[0], {-360, 360});
        return std::move(controls_);
    }

private:
    int bone_count() const { return static_cast<int>(bones_.size()); }

    static std::vector<int> first_few(std::vector<int> bones) {
        bones.resize(std::min(bones.size(), most_of_a_kind));
        return bones;
    }

    std::vector<int> named(NameWords words, int root = none) const {
        return outermost(bones_, root + 1, root == none ? bone_count() : bones_[root].subtree_end,
                         [&](int bone) { return is_named_like(bones_[bone], words); });
    }

    /// Not the one that the driver holds, and not a group of them.
    bool is_wheel(int bone) const {
        const NameWords words{"wheel", "tire", "tyre"};
        return is_named_like(bones_[bone], words) && !is_named_like(bones_[bone], {"steer", "spare", "entire"}) &&
               (bones_[bone].kind != BoneKind::Empty || named(words, bone).size() < 2);
    }

    /// About which more degrees turn it, in the world.
    static glm::vec3 world_axis(const DriveBinding& hinge, const Pose& pose) {
        const glm::mat3 axes = turned_axes(pose, hinge.bone);
        const bool flips = hinge.reversed != (glm::determinant(glm::dmat3(axes)) < 0);
        return normalize_or(axes[hinge.axis], {0, 1, 0}) * (flips ? -1.0F : 1.0F);
    }

    glm::vec2 free_turn(const DriveBinding& hinge, const Pose& pose, float ignored_degrees = 0) const {
        return glm::trunc(free_turn_degrees(model_, pose, hinge.bone, world_axis(hinge, pose), ignored_degrees));
    }

    void add(Kind kind, std::vector<DriveBinding> hinges, const glm::vec2& range) {
        constexpr std::array names{"turret", "cannon", "hatch", "steering", "wheels"};
        constexpr std::array titles{"Turret yaw", "Cannon pitch", "Hatch", "Steering", "Wheels"};
        const auto number = std::ranges::count(controls_, kind, &VehicleControl::kind) + 1;
        const auto numbered = [&](const char* text, char mark) {
            return number == 1 ? std::string(text) : std::format("{}{}{}", text, mark, number);
        };
        controls_.push_back({.kind = kind,
                             .name = numbered(names.at(static_cast<size_t>(kind)), '#'),
                             .title = numbered(titles.at(static_cast<size_t>(kind)), ' '),
                             .hinges = std::move(hinges),
                             .low_degrees = range.x,
                             .high_degrees = range.y});
    }

    void add_together(Kind kind, std::span<const int> bones, const glm::vec3& axis, const glm::vec2& range) {
        std::vector<DriveBinding> hinges;
        for (const int bone : bones)
            hinges.push_back(binding_about(rest_, bone, axis));
        if (!hinges.empty())
            add(kind, std::move(hinges), range);
    }

    void add_turret(int turret) {
        add_together(Kind::Turret, {&turret, 1}, body_[1], {-180, 180});
        const NameWords words{"canon", "cannon", "barrel", "gun"};
        std::vector<int> cannons = named(words, turret);
        if (cannons.empty() && controls_.size() == 1) // it may lie beside the first turret
            cannons = named(words);
        if (cannons.empty() || in_subtree(bones_, cannons[0], turret))
            return;
        const DriveBinding hinge = natural_binding(model_, cannons[0], KeyPair::UpDown);
        add(Kind::Cannon, {hinge}, glm::clamp(free_turn(hinge, rest_), -30.0F, 85.0F));
    }

    void add_hatch(int hatch) {
        const DriveBinding hinge = natural_binding(model_, hatch, KeyPair::UpDown);
        add(Kind::Hatch, {hinge}, {0, std::min(free_turn(hinge, rest_, 30).y, 120.0F)});
    }

    void add_steering() {
        const auto steers_a_wheel = [&](int bone) {
            return is_named_like(bones_[bone], {"steer"}) &&
                   !outermost(bones_, bone + 1, bones_[bone].subtree_end, [&](int below) {
                        return is_wheel(below);
                    }).empty();
        };
        add_together(Kind::Steering, outermost(bones_, 0, bone_count(), steers_a_wheel), body_[1], {-45, 45});
    }

    const Model& model_;
    const Skeleton& bones_;
    Pose rest_;
    glm::mat3 body_{1};
    std::vector<VehicleControl> controls_;
};

} // namespace

std::vector<VehicleControl> vehicle_controls(const Model& model) {
    return VehicleReader(model).read();
}

float degrees_of(const VehicleControl& control, const Instance& instance) {
    const DriveBinding& hinge = control.hinges[0];
    const float degrees = instance.edit_of(hinge.bone).in(Space::Local).turn_degrees[hinge.axis];
    return hinge.reversed ? 0 - degrees : degrees;
}

glm::vec2 range_of(const VehicleControl& control, const InstanceSetup& setup) {
    const DriveBinding& hinge = control.hinges[0];
    for (const Pin& pin : setup.pins) {
        if (pin.bone == hinge.bone && pin.space == Space::Local && pin.axis == hinge.axis)
            return hinge.reversed ? glm::vec2(-pin.high_degrees, -pin.low_degrees)
                                  : glm::vec2(pin.low_degrees, pin.high_degrees);
    }
    return {control.low_degrees, control.high_degrees};
}

const VehicleControl* first_control(std::span<const VehicleControl> controls, Kind kind) {
    const auto found = std::ranges::find(controls, kind, &VehicleControl::kind);
    return found == controls.end() ? nullptr : &*found;
}

} // namespace rigscope
