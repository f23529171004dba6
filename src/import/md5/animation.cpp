#include "import/md5/animation.h"

#include "base/text.h"
#include "import/frames.h"
#include "import/limits.h"

#include <cmath>
#include <utility>

namespace rigscope::md5 {
namespace {

struct MovingJoint {
    unsigned moving = 0; ///< a bit for each of its six numbers that the frames give
    size_t first_value = 0;
    std::optional<std::array<float, 6>> base;
    std::vector<BoneFrame> frames;
};

void read_hierarchy(WordReader& words, std::vector<MovingJoint>& joints, Draft& draft) {
    words.expect("{");
    while (!words.accept("}")) {
        limits::check(limits::bones, joints.size() + 1);
        draft.bones.push_back(
            {.name = words.name(), .parent = read_parent(words, joints.size()), .kind = BoneKind::Joint});
        const unsigned moving = static_cast<unsigned>(words.integer()) & 63U;
        joints.push_back({moving, static_cast<size_t>(std::max(words.integer(), 0))});
    }
}

void read_base_frame(WordReader& words, std::vector<MovingJoint>& joints, Draft& draft) {
    words.expect("{");
    for (size_t joint = 0; joint < joints.size(); ++joint) {
        joints[joint].base = read_joint_numbers(words);
        draft.bones[joint].rest = to_transform(*joints[joint].base);
    }
    words.expect("}");
}

void read_frame(WordReader& words, std::vector<MovingJoint>& joints, size_t frame) {
    words.integer();
    words.expect("{");
    std::vector<float> values;
    while (!words.accept("}"))
        values.push_back(static_cast<float>(words.number()));
    for (MovingJoint& joint : joints) {
        if (!joint.base)
            throw ReadError("{}: a frame stands before the baseframe", words.place());
        std::array<float, 6> numbers = *joint.base;
        size_t next = joint.first_value;
        for (unsigned part = 0; part < numbers.size(); ++part) {
            if ((joint.moving >> part & 1U) == 0)
                continue;
            if (next >= values.size())
                throw ReadError("{}: frame {} has {}, and the hierarchy asks for more", words.place(), frame,
                                counted(values.size(), "number"));
            numbers.at(part) = values[next++];
        }
        joint.frames.push_back({static_cast<double>(frame), to_transform(numbers)});
    }
}

} // namespace

void read_header(WordReader& words) {
    words.expect("MD5Version");
    const int version = words.integer();
    if (words.at_end())
        throw CutShort(words.place());
    if (version != 10)
        throw ReadError("it is MD5 version {}, and Rigscope reads version 10", version);
    if (words.accept("commandline")) // exporters leave quotes unescaped in it
        words.finish_line();
}

glm::vec3 read_bracketed_vector(WordReader& words) {
    words.expect("(");
    const glm::vec3 vector = words.vector();
    words.expect(")");
    return vector;
}

std::array<float, 6> read_joint_numbers(WordReader& words) {
    const glm::vec3 position = read_bracketed_vector(words);
    const glm::vec3 turn = read_bracketed_vector(words);
    return {position.x, position.y, position.z, turn.x, turn.y, turn.z};
}

BoneTransform to_transform(const std::array<float, 6>& numbers) {
    const glm::vec3 turn(numbers[3], numbers[4], numbers[5]);
    const float w = -std::sqrt(std::max(1 - glm::dot(turn, turn), 0.0F));
    return {.translation = {numbers[0], numbers[1], numbers[2]}, .rotation = glm::normalize(glm::quat(w, turn))};
}

int read_parent(WordReader& words, size_t joint) {
    const int parent = words.integer();
    if (parent >= static_cast<int>(joint))
        throw ReadError("{}: joint {} has the parent {}, which does not stand before it", words.place(), joint, parent);
    return std::max(parent, none);
}

void read_animation(WordReader& words, Draft& draft) {
    std::vector<MovingJoint> joints;
    int stated_frames = 0;
    size_t frames = 0;
    double frame_rate = 0;
    while (!words.at_end()) {
        if (words.accept("numFrames")) {
            stated_frames = words.integer();
        } else if (words.accept("frameRate")) {
            frame_rate = words.number();
        } else if (words.accept("numJoints") || words.accept("numAnimatedComponents")) {
            words.integer();
        } else if (words.accept("hierarchy")) {
            read_hierarchy(words, joints, draft);
        } else if (words.accept("bounds")) {
            while (words.word() != "}") {
            }
        } else if (words.accept("baseframe")) {
            read_base_frame(words, joints, draft);
        } else if (words.accept("frame")) {
            limits::check(limits::keys, (frames + 1) * joints.size());
            read_frame(words, joints, frames++);
        } else {
            words.refuse("a part of an MD5 animation, such as hierarchy or frame");
        }
    }
    if (frames == 0 && (stated_frames > 0 || joints.empty() || !joints[0].base))
        throw CutShort(words.place());
    if (std::cmp_less(frames, stated_frames))
        draft.warn("cut-short", std::format("the animation states {}, but ends after {}",
                                            counted(static_cast<size_t>(stated_frames), "frame"), frames));

    DraftClip clip = clip_of_frames("", frames, frame_rate, draft);
    for (int joint = 0; joint < std::ssize(joints); ++joint)
        add_frame_tracks(joint, joints[joint].frames, clip);
    draft.clips.push_back(std::move(clip));
}

} // namespace rigscope::md5
