#include "document/members.h"
#include "document/schema/containers.h"

#include <algorithm>

// The members of an entry of an instance's "revisions", in the manner of members.cpp.
namespace rigscope::schema {
namespace {

Number frame_number() {
    return Number(-farthest_frame, farthest_frame);
}

Record<FrameRange> frame_range() {
    Record<FrameRange> record;
    record.add("first", &FrameRange::first, frame_number());
    record.add("last", &FrameRange::last, frame_number());
    record.with_rule([](const FrameRange& range, Place& place) {
        if (range.last < range.first)
            place.within("last", [&] { place.refuse("must not be less than first"); });
    });
    return record;
}

template <typename Offset, typename OffsetKind>
Record<std::vector<Keyframe<Offset>>> list_of_keys(OffsetKind offset_kind) {
    using Keyed = Keyframe<Offset>;
    Record<Keyed> key;
    key.add("frame", &Keyed::frame, frame_number());
    key.add("offset", &Keyed::offset, Unless(Offset{}, std::move(offset_kind)));
    key.add("ease", &Keyed::ease, Unless(Ease::Eased, Choice{"eased", "linear", "stepped"}));

    Record<std::vector<Keyed>> record;
    record.add("keys", itself, List(key));
    record.after_reading([](std::vector<Keyed>& keys) { std::ranges::stable_sort(keys, {}, &Keyed::frame); });
    return record;
}

Record<RepairEntry, Repair> repair_record() {
    Record<RepairEntry, Repair> record;
    record.add("repair", &RepairEntry::kind, &Repair::kind, Choice{"smooth", "pin-foot"});
    record.add("frames", &RepairEntry::frames, &Repair::frames, frame_range());
    record.add("bone", &RepairEntry::bone, &Repair::bone, BoneReference(Need::Optional));
    record.with_rule([](const RepairEntry& repair, Place& place) {
        if (repair.kind == RepairKind::PinFoot && repair.bone.text.empty())
            place.within("bone", [&] { place.refuse("is missing"); });
    });
    return record;
}

Record<RevisionEntry, Revision> make_revision_record() {
    using Entry = RevisionEntry;
    Record<MarkedEvent> event;
    event.add("frame", &MarkedEvent::frame, frame_number());
    event.add("name", &MarkedEvent::name, Text());

    Record<Entry, Revision> record;
    const auto add_retiming = [&](const char* name, auto member, auto kind) {
        record.add(name, through(&Entry::retiming, member), through(&Revision::retiming, member), std::move(kind));
    };
    record.keep_orphans_in(&Revision::orphans);
    record.add("clip", &Entry::clip, &Revision::clip, ClipReference(Need::Required));
    record.add("repairs", &Entry::repairs, &Revision::repairs, List(repair_record()));
    record.add("bones", &Entry::bone_keys, &Revision::bone_keys,
               Map("bone", BoneReference(Need::Required), list_of_keys<BoneEdit>(edit_record())));
    record.add("morphs", &Entry::morph_keys, &Revision::morph_keys,
               Map("morph", MorphReference(), list_of_keys<float>(Number())));
    record.add("events", &Entry::events, &Revision::events, List(event));
    record.add("replaces_events", &Entry::replaces_events, &Revision::replaces_events, Unless(false, Flag()));
    add_retiming("trim", &Retiming::trim, Optional(frame_range()));
    add_retiming("stretch", &Retiming::stretch, Unless(1.0, Number(1e-3, 1e3)));
    add_retiming("reversed", &Retiming::reversed, Unless(false, Flag()));
    add_retiming("loop_frames", &Retiming::loop_frames, Unless(0.0, Number(0, farthest_frame)));
    return record;
}

} // namespace

const Record<RevisionEntry, Revision>& revision_record() {
    static const Record<RevisionEntry, Revision> record = make_revision_record();
    return record;
}

} // namespace rigscope::schema
