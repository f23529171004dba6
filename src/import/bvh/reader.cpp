#include "import/bvh/reader.h"

#include "base/files.h"
#include "base/text.h"
#include "import/frames.h"
#include "import/limits.h"
#include "import/parsing.h"
#include "import/word_reader.h"

#include <format>

namespace rigscope::bvh {
namespace {

constexpr std::string_view punctuation = "{}:";

/// One of the numbers of a frame.
struct Column {
    Channel channel;
    int axis;
    size_t place;
};

struct Hierarchy {
    /// For each bone. An end site has no list, and gets no tracks.
    std::vector<std::optional<std::vector<Column>>> columns;
    size_t column_count = 0;
};

/// A name may hold blanks and braces. It runs to the end of its line, or to the brace that opens its joint.
std::string read_name(WordReader& words) {
    const std::string_view line = words.peek_line();
    size_t end = line.find('{');
    while (end != std::string_view::npos && end + 1 < line.size() && !is_blank(line[end + 1]) &&
           !equal_ignoring_case(line.substr(end + 1, 6), "OFFSET"))
        end = line.find('{', end + 1);
    std::string_view name = line.substr(0, end);
    words.skip(name.size());
    if (WordReader ahead = words; name.size() + 1 == line.size() && ahead.accept("{") && ahead.accept("{")) {
        name = line; // the last byte of a character in Shift-JIS
        words.skip(1);
    }
    return join(split(name, " \t"), " ");
}

Column read_column(WordReader& words, size_t place) {
    for (const auto& [kind, channel] : {std::pair("position", Channel::Translation),
                                        std::pair("rotation", Channel::Rotation), std::pair("scale", Channel::Scale)}) {
        for (int axis = 0; axis < 3; ++axis) {
            if (words.accept(std::string(1, static_cast<char>('x' + axis)) + kind))
                return {channel, axis, place};
        }
    }
    words.refuse("a channel such as Xposition or Zrotation");
}

int open_bone(WordReader& words, int parent, bool is_end_site, Draft& draft, Hierarchy& hierarchy) {
    limits::check(limits::bones, draft.bones.size() + 1);
    std::string name = read_name(words);
    if (is_end_site) // the name by which scenes know it
        name = std::format("EndSite_{}", draft.bones[parent].name);
    words.expect("{");
    hierarchy.columns.push_back(is_end_site ? std::nullopt : std::optional(std::vector<Column>()));
    return append(draft.bones, Bone{.name = std::move(name), .parent = parent, .kind = BoneKind::Joint});
}

/// No recursion, since a chain may be very deep.
void read_root(WordReader& words, Draft& draft, Hierarchy& hierarchy) {
    int bone = open_bone(words, none, false, draft, hierarchy);
    while (bone != none) {
        if (words.accept("OFFSET")) {
            draft.bones[bone].rest.translation = words.vector();
        } else if (words.accept("CHANNELS")) {
            std::optional<std::vector<Column>>& columns = hierarchy.columns[bone];
            if (!columns)
                columns.emplace();
            for (int count = words.integer(); count > 0; --count)
                columns->push_back(read_column(words, hierarchy.column_count++));
        } else if (words.accept("JOINT")) {
            bone = open_bone(words, bone, false, draft, hierarchy);
        } else if (words.accept("End") || words.accept("EndSite")) {
            bone = open_bone(words, bone, true, draft, hierarchy);
        } else if (words.accept("}")) {
            bone = draft.bones[bone].parent;
        } else {
            words.refuse("OFFSET, CHANNELS, JOINT, End Site or '}'");
        }
    }
}

/// The numbers of the frames that the file both states and has.
std::vector<float> read_values(WordReader& words, size_t frames, size_t columns, Draft& draft) {
    std::vector<float> values;
    size_t first_width = 0;
    std::string first_line;
    while (!words.at_end()) {
        if (values.size() >= frames * columns && !parse_listed_number(words.peek()))
            break; // a tool's own notes
        if (values.empty())
            first_line = words.place();
        values.push_back(static_cast<float>(words.number()));
        if (first_width == 0 && words.at_line_end())
            first_width = values.size();
    }
    if (values.size() == frames * columns)
        return values;
    if (frames > 1 && values.size() == frames * first_width && first_width > 0)
        throw ReadError("{}: a frame has {}, but the hierarchy has {}", first_line, counted(first_width, "number"),
                        counted(columns, "channel"));
    if (values.size() > frames * columns) {
        draft.warn("not-read",
                   std::format("the file states {}; the {} after them were not read", counted(frames, "frame"),
                               counted(values.size() - frames * columns, "number")));
        values.resize(frames * columns);
    } else if (values.empty() || values.size() % columns != 0) {
        throw CutShort(words.place());
    } else {
        draft.warn("cut-short", std::format("the file states {}, but ends after {}", counted(frames, "frame"),
                                            values.size() / columns));
    }
    return values;
}

/// A position replaces the offset along its axis. Turns nest in the order of their channels, the first outermost.
BoneTransform transform_at(const float* frame, std::span<const Column> columns, BoneTransform transform) {
    for (const Column& column : columns) {
        const float value = frame[column.place];
        if (column.channel == Channel::Rotation)
            transform.rotation *= glm::angleAxis(glm::radians(value), glm::mat3(1)[column.axis]);
        else
            (column.channel == Channel::Scale ? transform.scale : transform.translation)[column.axis] = value;
    }
    return transform;
}

void read_motion(WordReader& words, const Hierarchy& hierarchy, Draft& draft) {
    words.expect("Frames");
    words.accept(":");
    const auto stated = static_cast<size_t>(std::max(words.integer(), 0));
    if (!words.accept("FrameTime")) {
        words.expect("Frame");
        words.expect("Time");
    }
    words.accept(":");
    const auto frame_seconds = static_cast<float>(words.number());
    const std::vector<float> values = read_values(words, stated, hierarchy.column_count, draft);
    if (values.empty())
        return;

    const size_t frame_count = values.size() / hierarchy.column_count;
    limits::check(limits::keys, frame_count * draft.bones.size());
    DraftClip clip = clip_of_frames("Motion", frame_count, frame_seconds > 0 ? 1.0 / frame_seconds : 0, draft);
    if (clip.frame_rate < 5 || clip.frame_rate > 240) // scenes count such a file's frames at an inferred rate
        clip.frame_rate = 0;
    std::vector<BoneFrame> frames(frame_count);
    for (int bone = 0; bone < std::ssize(draft.bones); ++bone) {
        if (!hierarchy.columns[bone])
            continue;
        for (size_t frame = 0; frame < frame_count; ++frame)
            frames[frame] = {static_cast<double>(frame),
                             transform_at(&values[frame * hierarchy.column_count], *hierarchy.columns[bone],
                                          draft.bones[bone].rest)};
        add_frame_tracks(bone, frames, clip);
    }
    draft.clips.push_back(std::move(clip));
}

} // namespace

bool recognizes(std::string_view start, const std::filesystem::path& path) {
    WordReader words(start, punctuation);
    return (words.accept("HIERARCHY") && words.accept("ROOT")) || lower_extension(path) == ".bvh";
}

Draft read(std::string_view text) {
    Draft draft{.source = {.format = "BVH", .reader = "rigscope"}};
    WordReader words(text, punctuation);
    Hierarchy hierarchy;
    words.expect("HIERARCHY");
    words.expect("ROOT");
    do {
        read_root(words, draft, hierarchy);
        words.accept("HIERARCHY");
    } while (words.accept("ROOT"));

    if (words.at_end()) {
        draft.warn("cut-short", "the file ends after its hierarchy, and has no MOTION");
        return draft;
    }
    words.expect("MOTION");
    read_motion(words, hierarchy, draft);
    return draft;
}

} // namespace rigscope::bvh
