#include "session/cuts.h"

#include "base/text.h"

#include <algorithm>

namespace rigscope {

std::string problem_with(const Cut& cut, const ClipLibrary& library) {
    if (trim(cut.name).empty())
        return "It needs a name.";
    if (cut.last_frame < cut.first_frame)
        return "Its range is backwards.";
    if (cut.name.find_first_of(",;#\"") != std::string::npos || printable(cut.name) != cut.name)
        return "A game cannot read a name with , ; # \" or a line end.";
    const auto take = std::ranges::find_if(library.clips, [&](const ListedClip& listed) {
        return listed.cut.name.empty() && (cut.take.empty() || equal_ignoring_case(listed.clip->name, cut.take));
    });
    if (take == library.clips.end())
        return "The model has no such take to cut.";
    if (take->origin == ClipOrigin::Made)
        return "A takes.def cannot cut a clip that was made here; trim it.";
    if (cut.first_frame > take->clip->last_frame() + 1e-3 || cut.last_frame < take->clip->first_frame - 1e-3)
        return std::format("The take runs from {:g} to {:g}.", take->clip->first_frame, take->clip->last_frame());
    const bool taken = std::ranges::any_of(library.clips, [&](const ListedClip& other) {
        return other.clip->name == trim(cut.name) && (cut.line == 0 || other.cut.line != cut.line);
    });
    return taken ? "Another clip has this name." : "";
}

std::string take_being_played(const Instance& instance) {
    const int clip = instance.setup.program.clip;
    if (clip == none)
        return "";
    const ListedClip& listed = instance.library->clips[clip];
    if (listed.origin == ClipOrigin::Cut)
        return listed.cut.take;
    return clip == 0 ? "" : listed.clip->name;
}

std::vector<std::string> names_of(std::span<const Cut> cuts) {
    std::vector<std::string> names(cuts.size());
    std::ranges::transform(cuts, names.begin(), &Cut::name);
    return names;
}

} // namespace rigscope
