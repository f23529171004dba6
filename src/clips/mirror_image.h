#pragma once

#include "clips/library.h"
#include "retarget/mirror.h"

namespace rigscope {

struct MirrorImage {
    Clip clip; ///< under the original's name
    std::vector<uint8_t> own_bones;
};

/// That of a cut moves only the twins of the bones that the cut lists.
MirrorImage mirror_image(const ListedClip& original, const retarget::Mirror& mirror, const ClipLibrary& library);

} // namespace rigscope
