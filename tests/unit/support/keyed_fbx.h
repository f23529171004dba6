#pragma once

#include <string>

namespace rigscope {

/// An ASCII FBX with a triangle on hips, and below that spine, and arm_l/hand_l and arm_r/hand_r. Each clip lasts a
/// second, and turns every bone about all three axes by cubic keys, a fifth of a second apart. The bones have
/// pre-rotations and post-rotations, and the seed chooses those and the keys.
std::string keyed_fbx(unsigned seed, int clips = 1);

} // namespace rigscope
