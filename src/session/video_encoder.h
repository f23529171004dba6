#pragma once

#include "model/image.h"
#include "os/child_process.h"

#include <filesystem>
#include <future>

namespace rigscope {

/// Makes an MP4 or a WebM with the ffmpeg program. Frames wait in a scratch folder, and destruction stops all.
class VideoEncoder {
public:
    static bool writes(const std::filesystem::path& output);
    /// It fails if ffmpeg is absent, or cannot make this kind of file.
    static Result<std::unique_ptr<VideoEncoder>> start(const std::filesystem::path& output, bool transparent);

    VideoEncoder(const VideoEncoder&) = delete;
    VideoEncoder& operator=(const VideoEncoder&) = delete;
    ~VideoEncoder();

    Result<> add(const Image& frame);
    /// Call it after the last frame, and again until it gives the file's bytes. It waits only for a moment.
    Result<std::optional<std::string>> finish(double frames_per_second);

private:
    VideoEncoder(std::filesystem::path output, std::filesystem::path folder, bool transparent)
        : output_(std::move(output)), folder_(std::move(folder)), transparent_(transparent) {}

    std::filesystem::path result_path() const;
    std::vector<std::string> command(double frames_per_second) const;

    std::filesystem::path output_;
    std::filesystem::path folder_;
    bool transparent_;
    int frame_count_ = 0;
    std::unique_ptr<os::ChildProcess> ffmpeg_;
    std::future<os::ExitStatus> ending_;
};

} // namespace rigscope
