#pragma once

#include "clips/library.h"
#include "revise/revision.h"

#include <functional>
#include <span>

namespace rigscope {

/// Null if the clip has none.
const Revision* revision_of(std::span<const Revision> revisions, int clip);

/// The source's events, unless the revision replaces them, and the revision's own; in order of frames.
std::vector<MarkedEvent> events_of(const Clip& source, const Revision& revision);

/// Bakes revisions into libraries of clips, so that all which plays, measures or exports a clip gets the revised one.
/// It remembers what it has made while anybody holds it: copies share a library, and a change bakes only its own clip.
class Reviser {
public:
    /// A cut follows the keys, repairs and events of its take, and a mirror image all of its original.
    /// `find_humanoid` is asked only for those.
    SharedLibrary revised(const Model& model, const SharedLibrary& library, const std::vector<Revision>& revisions,
                          const std::function<retarget::Humanoid()>& find_humanoid);

private:
    struct Made {
        SharedLibrary source;
        std::vector<Revision> revisions;
        SharedLibrary revised;
    };

    std::vector<Made> made_;
};

} // namespace rigscope
