#include "import/iqm/reader.h"

#include "base/files.h"
#include "base/text.h"
#include "import/frames.h"
#include "import/iqm/mesh.h"
#include "import/limits.h"

#include <bit>
#include <cmath>

namespace rigscope::iqm {
namespace {

/// A translation, a rotation and a scale. Version 1 leaves out the rotation's w.
using Numbers = std::array<float, 10>;

size_t number_count(const File& file) {
    return file[Field::Version] == 1 ? 9 : 10;
}

BoneTransform to_transform(const Numbers& numbers, size_t count) {
    const glm::vec3 turn(numbers[3], numbers[4], numbers[5]);
    const float w = count == 10 ? numbers[6] : -std::sqrt(std::max(1 - glm::dot(turn, turn), 0.0F));
    return {.translation = {numbers[0], numbers[1], numbers[2]},
            .rotation = glm::normalize(glm::quat(w, turn)),
            .scale = {numbers.at(count - 3), numbers.at(count - 2), numbers.at(count - 1)}};
}

int checked_parent(int32_t parent, size_t joint) {
    if (parent >= static_cast<int32_t>(joint))
        throw ReadError("joint {} has the parent {}, which does not stand before it", joint, parent);
    return std::max(parent, none);
}

void add_joints(const File& file, Draft& draft) {
    const size_t count = number_count(file);
    const Table joints = file.table(Field::Joints, Field::JointCount, 2 + count, "joints");
    limits::check(limits::bones, joints.count);
    for (size_t joint = 0; joint < joints.count; ++joint) {
        Numbers numbers{};
        for (size_t i = 0; i < count; ++i)
            numbers.at(i) = joints.at<float>(joint, 2 + i);
        draft.bones.push_back({.name = file.text_at(joints.at(joint, 0)),
                               .parent = checked_parent(joints.at<int32_t>(joint, 1), joint),
                               .kind = BoneKind::Joint,
                               .rest = to_transform(numbers, count)});
    }
}

/// Each number of a pose is an offset, plus a scaled 16-bit value of the frame if the pose's mask has its bit.
class Frames {
public:
    explicit Frames(const File& file)
        : count_(number_count(file)), poses_(file.table(Field::Poses, Field::PoseCount, 2 + 2 * count_, "poses")),
          width_(file[Field::FrameChannelCount]),
          values_(file.range(file[Field::Frames], file[Field::FrameCount], 2 * width_, "frames")) {
        limits::check(limits::bones, poses_.count);
        size_t used = 0;
        for (size_t pose = 0; pose < poses_.count; ++pose) {
            first_values_.push_back(used);
            used += static_cast<size_t>(std::popcount(poses_.at(pose, 1) & ((1U << count_) - 1)));
        }
        if (used > width_)
            throw ReadError("its poses ask for {} a frame, and a frame has {}", counted(used, "number"), width_);
    }

    size_t pose_count() const { return poses_.count; }
    int parent_of(size_t pose) const { return checked_parent(poses_.at<int32_t>(pose, 0), pose); }
    bool moves(size_t pose) const { return poses_.at(pose, 1) != 0 && width_ > 0; }

    BoneTransform at(size_t frame, size_t pose) const {
        Numbers numbers{};
        size_t next = frame * width_ + first_values_[pose];
        for (size_t i = 0; i < count_; ++i) {
            numbers.at(i) = poses_.at<float>(pose, 2 + i);
            if ((poses_.at(pose, 1) >> i & 1U) != 0)
                numbers.at(i) +=
                    static_cast<float>(load<uint16_t>(values_ + 2 * next++)) * poses_.at<float>(pose, 2 + count_ + i);
        }
        return to_transform(numbers, count_);
    }

private:
    size_t count_;
    Table poses_;
    size_t width_;
    const char* values_;
    std::vector<size_t> first_values_;
};

/// A file of clips alone may have poses and no joints. They rest in its first frame.
void add_nameless_joints(const Frames& frames, Draft& draft) {
    for (size_t pose = 0; pose < frames.pose_count(); ++pose)
        draft.bones.push_back({.name = std::format("pose_{}", pose),
                               .parent = frames.parent_of(pose),
                               .kind = BoneKind::Joint,
                               .rest = frames.at(0, pose)});
}

void add_clips(const File& file, Draft& draft) {
    const Table animations = file.table(Field::Animations, Field::AnimationCount, 5, "animations");
    if (animations.count == 0 || file[Field::FrameCount] == 0)
        return;
    const Frames frames(file);
    if (draft.bones.empty())
        add_nameless_joints(frames, draft);
    if (frames.pose_count() > draft.bones.size())
        draft.warn("channel-without-bone", std::format("dropped {} for joints that the file does not have",
                                                       counted(frames.pose_count() - draft.bones.size(), "pose")));
    uint64_t keys = 0;
    for (size_t index = 0; index < animations.count; ++index) {
        const size_t first = animations.at(index, 1);
        const size_t count = animations.at(index, 2);
        std::string name = file.text_at(animations.at(index, 0));
        if (count == 0 || first + count > file[Field::FrameCount]) {
            draft.warn("bad-range", std::format("clip '{}' has no valid range of frames, and was dropped", name));
            continue;
        }
        limits::check(limits::keys, keys += count * frames.pose_count());
        DraftClip clip = clip_of_frames(std::move(name), count, animations.at<float>(index, 3), draft);
        for (size_t pose = 0; pose < std::min(frames.pose_count(), draft.bones.size()); ++pose) {
            std::vector<BoneFrame> own(frames.moves(pose) ? count : 1);
            for (size_t frame = 0; frame < own.size(); ++frame)
                own[frame] = {static_cast<double>(frame), frames.at(first + frame, pose)};
            add_frame_tracks(static_cast<int>(pose), own, clip);
        }
        draft.clips.push_back(std::move(clip));
    }
}

} // namespace

bool recognizes(std::string_view start, const std::filesystem::path& path) {
    return start.starts_with(signature) || lower_extension(path) == ".iqm";
}

Draft read(std::string_view bytes, const std::filesystem::path& path, const ImportOptions& options) {
    const File file(bytes);
    Draft draft{.source = {"IQM", std::to_string(file[Field::Version]), "rigscope", UpAxis::PlusZ}};
    add_joints(file, draft);
    add_clips(file, draft);
    TextureFinder finder(path, options.texture_folders);
    add_mesh(file, decode_path(path.stem()), finder, draft);
    if (const size_t extensions = file[Field::ExtensionCount]; extensions > 0)
        draft.warn("not-read", std::format("skipped {}", counted(extensions, "extension")), extensions);
    return draft;
}

} // namespace rigscope::iqm
