#include "scene/history.h"
#include <algorithm>

namespace rigscope {

bool same_work(const Scene& a, const Scene& b) {
    const auto same_instance = [](const Instance& x, const Instance& y) {
        return x.setup == y.setup && x.file == y.file &&
               (x.library == y.library || x.library->sources == y.library->sources);
    };
    const bool same_terrain =
        a.terrain && b.terrain ? a.terrain->settings() == b.terrain->settings() : a.terrain == b.terrain;
    return a.display == b.display && a.play == b.play && a.targets == b.targets && a.ground == b.ground &&
           same_terrain && a.length_seconds == b.length_seconds &&
           std::ranges::equal(a.instances, b.instances, same_instance);
}

void History::reset(const Scene& scene) {
    states_ = {scene};
    current_ = 0;
}

bool History::record(const Scene& scene) {
    constexpr size_t most_states = 300;
    if (same_work(scene, states_[current_]))
        return false;
    ++revision_;
    states_.resize(current_ + 1);
    states_.push_back(scene);
    if (states_.size() > most_states)
        states_.pop_front();
    current_ = states_.size() - 1;
    return true;
}

void History::undo(Scene& scene) {
    record(scene);
    if (can_undo())
        --current_;
    restore(scene);
}

void History::redo(Scene& scene) {
    record(scene);
    if (can_redo())
        ++current_;
    restore(scene);
}

void History::restore(Scene& scene) {
    ++revision_;
    Scene state = states_[current_];
    state.camera = scene.camera;
    state.camera_is_set = scene.camera_is_set;
    state.clock = scene.clock;
    if (scene.active < std::ssize(state.instances) &&
        state.instances[scene.active].model == scene.instances[scene.active].model) {
        state.active = scene.active;
        state.selected_bone = scene.selected_bone;
    }
    const int followed = scene.followed.instance;
    state.followed = followed != none && followed < std::ssize(state.instances) &&
                             state.instances[followed].model == scene.instances[followed].model
                         ? scene.followed
                         : BoneRef{};
    scene = std::move(state);
}

void History::rewrite(const std::function<void(Scene&)>& change) {
    std::ranges::for_each(states_, change);
}

} // namespace rigscope
