#include "session/video_encoder.h"

#include "base/files.h"
#include "image/png.h"
#include "os/path.h"
#include "os/process.h"

#include <atomic>

namespace rigscope {
namespace {

const char* codec_for(const std::filesystem::path& output) {
    return lower_extension(output) == ".mp4" ? "libx264" : "libvpx-vp9";
}

} // namespace

bool VideoEncoder::writes(const std::filesystem::path& output) {
    return lower_extension(output) == ".mp4" || lower_extension(output) == ".webm";
}

Result<std::unique_ptr<VideoEncoder>> VideoEncoder::start(const std::filesystem::path& output, bool transparent) {
    if (transparent && lower_extension(output) == ".mp4")
        return fail("{}: an MP4 cannot be transparent; write a .webm", shown(output));
    if (!os::is_on_path("ffmpeg"))
        return fail("{}: a video needs the program ffmpeg, which is not installed or not on PATH", shown(output));
    const auto listing = os::ChildProcess::start({"ffmpeg", "-nostdin", "-encoders"});
    if (!listing || !(*listing)->read_to_end().contains(codec_for(output)))
        return fail("{}: this ffmpeg has no {} encoder", shown(output), codec_for(output));

    static std::atomic<int> videos_begun = 0;
    std::error_code error;
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path(error) /
        os::path_from_utf8(std::format("rigscope-{}-{}", os::process_token(), ++videos_begun));
    if (error || !std::filesystem::create_directory(folder, error))
        return fail("{}: the folder {} cannot be made for its frames", shown(output), shown(folder));
    return std::unique_ptr<VideoEncoder>(new VideoEncoder(output, folder, transparent));
}

VideoEncoder::~VideoEncoder() {
    if (ending_.valid()) {
        ffmpeg_->kill();
        ending_.wait();
    }
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

Result<> VideoEncoder::add(const Image& frame) {
    return write_png(folder_ / os::path_from_utf8(std::format("{}.png", frame_count_++)), frame);
}

std::filesystem::path VideoEncoder::result_path() const {
    return folder_ / os::path_from_utf8("video" + lower_extension(output_));
}

std::vector<std::string> VideoEncoder::command(double frames_per_second) const {
    std::string frames = "file:";
    for (const char letter : os::path_to_utf8(folder_))
        frames.append(letter == '%' ? 2 : 1, letter);
    // Players want even sides, and take an untagged video's colours by its size.
    const char* const filters = "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=black@0,scale=out_color_matrix=bt709";
    return {"ffmpeg",
            "-nostdin",
            "-framerate",
            std::format("{}", frames_per_second),
            "-i",
            frames + "/%d.png",
            "-vf",
            filters,
            "-colorspace",
            "bt709",
            "-pix_fmt",
            transparent_ ? "yuva420p" : "yuv420p",
            "-c:v",
            codec_for(output_),
            "-crf",
            "20",
            "-b:v",
            "0",
            "file:" + os::path_to_utf8(result_path())};
}

Result<std::optional<std::string>> VideoEncoder::finish(double frames_per_second) {
    if (!ffmpeg_) {
        auto started = os::ChildProcess::start(command(frames_per_second));
        if (!started)
            return fail("{}: {}", shown(output_), started.error().message);
        ffmpeg_ = std::move(*started);
        ending_ = std::async(std::launch::async, [this] {
            ffmpeg_->read_to_end();
            return ffmpeg_->wait();
        });
    }
    if (ending_.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
        return std::nullopt;
    if (const os::ExitStatus status = ending_.get(); status.ending != os::Ending::Exited || status.code != 0)
        return fail("{}: ffmpeg could not encode it (status {})", shown(output_), status.code);
    return read_file(result_path()).transform([](std::string bytes) { return std::optional(std::move(bytes)); });
}

} // namespace rigscope
