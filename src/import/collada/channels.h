#pragma once

#include "import/collada/tracks.h"

#include <set>

namespace rigscope::collada {

/// What some channels drive.
struct Motion {
    std::map<int, std::vector<MovingStep>> bones;
    std::map<int, std::shared_ptr<const Curve>> morphs;
    double last_key_seconds = 0;

    bool empty() const { return bones.empty() && morphs.empty(); }
};

/// Turns <channel> elements into motion. Each sampler is read once, and each lost channel is reported once.
class ChannelReader {
public:
    explicit ChannelReader(Conversion& conversion) : conversion_(conversion) {}

    /// Where two channels drive one number, the later one does, unless only the earlier has keys within the range.
    Motion read(std::span<const Element> channels, double first_seconds, double last_seconds);

private:
    const Curves& curves_of(Element channel);

    Conversion& conversion_;
    std::map<Element, Curves> samplers_;
    std::set<Element> lost_;
};

} // namespace rigscope::collada
