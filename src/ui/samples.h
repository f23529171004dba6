#pragma once

#include "os/path.h"
#include "os/places.h"

#include <array>

namespace rigscope::ui {

struct Sample {
    const char* file;
    const char* title;
    const char* description;

    std::filesystem::path path() const { return os::samples_folder() / os::path_from_utf8(file); }
};

inline constexpr std::array samples{Sample{"tank.fbx", "Tank (FBX)", "rigid parts, with a turret to aim"},
                                    Sample{"tank.x", "Tank (DirectX .X)", "the same, in XNA's other format"},
                                    Sample{"robot.fbx", "Robot", "skinned, with a walk and a wave"},
                                    Sample{"door.fbx", "Door", "one take, cut by a takes.def"},
                                    Sample{"column.rigscope", "Tank column", "a scene: one target, on foggy terrain"},
                                    Sample{"golem.rigscope", "Golem", "a scene: swings, a look-at and a spring"}};

} // namespace rigscope::ui
