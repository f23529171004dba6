#pragma once

#include "image/gif.h"
#include "scene/evaluate.h"
#include "session/services.h"
#include "session/sprite_sheet.h"
#include "session/video_encoder.h"

namespace rigscope {

struct PictureOptions {
    enum class Layout : uint8_t {
        Single,   ///< one still, or an animation if the output is a GIF or a video
        Sequence, ///< numbered files
        Sheet,    ///< all frames in one picture
    };

    glm::ivec2 size{1280, 720}; ///< of the whole sheet, too
    Layout layout = Layout::Single;
    bool turntable = false; ///< the camera circles a still pose; otherwise the frames run through the played range
    bool transparent = false;
    int frame_count = 0; ///< 0 takes every frame; or 12 for a sheet, and 48 for a turntable
    float zoom = 1;
    int sprite_directions = 0; ///< if there are any, it is a sprite sheet
    glm::ivec2 sprite_size{128};
};

/// How many frames of motion an output has unless the options say. The extension is in lower case.
int usual_frame_count(const Scene& scene, const PictureOptions& options, std::string_view extension);

/// Renders a scene to PNG, GIF or video a frame at a time, so that its caller can show progress and stop.
class PictureJob {
public:
    /// A camera that is not set is fitted to all of the frames.
    static Result<PictureJob> start(Scene scene, const std::filesystem::path& output, PictureOptions options);

    /// The last step writes the file.
    Result<> step(const Painter& paint);
    bool is_done() const { return frames_done_ == frame_count_ && !video_; }
    int frames_done() const { return frames_done_; }
    int frame_count() const { return frame_count_; }
    const std::filesystem::path& output() const { return output_; }
    /// All that it will write.
    std::vector<std::filesystem::path> files() const;
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    PictureJob(Scene scene, std::filesystem::path output, const PictureOptions& options);

    int frames_wanted() const;
    void lay_out_sprites();
    Result<> check_size() const;
    void go_to(int frame);
    void fit_camera();
    std::filesystem::path numbered_path(int frame) const;
    Result<> keep(const Image& picture);
    Result<> keep_in_sheet(const Image& picture, int frame);
    Result<> finish_video();

    Scene scene_;
    std::filesystem::path output_;
    PictureOptions options_;
    bool is_gif_;
    bool loops_; ///< so it stops one frame short of the end
    TimeRange range_;
    float first_yaw_degrees_;
    int frame_count_ = 1;
    int frames_done_ = 0;
    double frames_per_second_ = 20;
    int columns_ = 1;
    glm::ivec2 cell_size_;

    Evaluator evaluator_;
    std::vector<Pose> poses_;
    Image sheet_;
    GifEncoder gif_;
    std::unique_ptr<VideoEncoder> video_; ///< until its file is written
    std::optional<SpriteSheet> sprites_;
    std::vector<std::string> warnings_;
};

} // namespace rigscope
