#include "ui/movement_keys.h"

namespace rigscope::ui {

std::string_view places_of_keys(Movement movement) {
    return movement == Movement::Fly ? "WASDQE" : movement == Movement::Drive ? "WASD" : "";
}

bool MovementKeys::handle(const InputEvent& event, bool may_start, Movement movement) {
    fast_ = event.modifiers.shift;
    const auto letter = static_cast<char>(event.place);
    const std::string_view keys = places_of_keys(movement);
    if (!event.down)
        return held_.erase(letter) > 0;
    if (!may_start || event.modifiers.control || event.modifiers.alt || !keys.contains(letter))
        return false;
    held_.insert(letter);
    return true;
}

void MovementKeys::advance(double now_seconds, const Shown& shown, Movement movement, Controls& controls) {
    const auto seconds = static_cast<float>(now_seconds - std::exchange(counted_until_seconds_, now_seconds));
    if (held_.empty())
        return;
    const auto axis = [&](char positive, char negative) {
        return static_cast<float>(held_.count(positive)) - static_cast<float>(held_.count(negative));
    };
    const float pace = seconds * (fast_ ? 3.0F : 1.0F);
    if (movement == Movement::Drive) {
        controls.run("steer", axis('W', 'S') * pace, axis('A', 'D') * seconds * drive_degrees_per_second);
    } else if (movement == Movement::Fly) {
        Camera camera = shown.scene().camera;
        camera.target +=
            camera.axes() * glm::vec3(axis('D', 'A'), axis('E', 'Q'), axis('S', 'W')) * pace * camera.distance * 0.6F;
        controls.run(call_for(camera));
    }
}

} // namespace rigscope::ui
