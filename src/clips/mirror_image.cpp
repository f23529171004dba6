#include "clips/mirror_image.h"

namespace rigscope {

MirrorImage mirror_image(const ListedClip& original, const retarget::Mirror& mirror, const ClipLibrary& library) {
    MirrorImage image{mirror.mirrored(*original.clip)};
    for (int bone = 0; bone < std::ssize(original.own_bones); ++bone)
        image.own_bones.push_back(original.own_bones[mirror.twin_of(bone)]);
    if (original.origin == ClipOrigin::Cut)
        std::erase_if(image.clip.tracks,
                      [&](const Track& track) { return image.own_bones[library.bone_of(track)] == 0; });
    return image;
}

} // namespace rigscope
