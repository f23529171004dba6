#include "session/picture_job.h"

#include "base/files.h"
#include "export/export.h"
#include "image/png.h"
#include "image/sheet.h"
#include "os/path.h"
#include "pose/deform.h"
#include "scene/timeline.h"

#include <algorithm>
#include <cmath>

namespace rigscope {

using Layout = PictureOptions::Layout;

namespace {

/// Viewers take a shorter delay between frames for a mistake, and wait longer.
constexpr double fastest_gif = 50;

bool is_animation(const std::filesystem::path& output) {
    return lower_extension(output) == ".gif" || VideoEncoder::writes(output);
}

std::filesystem::path atlas_path(std::filesystem::path image) {
    return image.replace_extension(".json");
}

} // namespace

int usual_frame_count(const Scene& scene, const PictureOptions& options, std::string_view extension) {
    if (options.layout == Layout::Sheet || options.sprite_directions > 0)
        return 12;
    if (options.turntable)
        return 48;
    const Clip timeline = timeline_of(scene);
    const TimeRange range = played_range(scene.play, timeline);
    const double seconds = range.last_seconds - range.first_seconds;
    const double rate = extension == ".gif" ? std::min(timeline.frame_rate, fastest_gif) : timeline.frame_rate;
    const bool loops = !extension.empty() && extension != ".png";
    const double every_frame = std::round(seconds * rate) + (loops ? 0 : 1);
    return static_cast<int>(std::clamp(every_frame, 1.0, 1e6));
}

PictureJob::PictureJob(Scene scene, std::filesystem::path output, const PictureOptions& options)
    : scene_(std::move(scene)), output_(std::move(output)), options_(options),
      is_gif_(lower_extension(output_) == ".gif"), loops_(is_animation(output_)),
      range_(played_range(scene_.play, timeline_of(scene_))), first_yaw_degrees_(scene_.camera.yaw_degrees),
      cell_size_(options.size) {
    const double seconds = range_.last_seconds - range_.first_seconds;
    if (options_.sprite_directions > 0) {
        lay_out_sprites();
        return;
    }
    if (options_.turntable && !loops_ && options_.layout == Layout::Single)
        options_.layout = Layout::Sequence;
    if (!loops_ && options_.layout == Layout::Single)
        return;

    frame_count_ = frames_wanted();
    if (const double most = std::max(std::round(seconds * fastest_gif), 1.0);
        is_gif_ && !options_.turntable && frame_count_ > most) {
        frame_count_ = static_cast<int>(most);
        warnings_.push_back(std::format("it has {} frames, since a GIF plays at most 50 frames a second", most));
    }
    if (!options_.turntable && seconds > 0)
        frames_per_second_ = frame_count_ / seconds;
    if (options_.layout == Layout::Sheet) {
        columns_ = static_cast<int>(std::ceil(std::sqrt(frame_count_)));
        cell_size_ = options_.size / glm::ivec2(columns_, (frame_count_ + columns_ - 1) / columns_);
    }
}

int PictureJob::frames_wanted() const {
    return options_.frame_count > 0 ? options_.frame_count
                                    : usual_frame_count(scene_, options_, lower_extension(output_));
}

void PictureJob::lay_out_sprites() {
    const double seconds = range_.last_seconds - range_.first_seconds;
    columns_ = seconds <= 0 ? 1 : frames_wanted();
    frame_count_ = columns_ * options_.sprite_directions;
    cell_size_ = options_.sprite_size;
    options_.size = cell_size_ * glm::ivec2(columns_, options_.sprite_directions);
    options_.layout = Layout::Sheet;
    options_.transparent = true;
    scene_.camera_is_set = false;
    scene_.followed = {};
    for (Instance& instance : scene_.instances)
        instance.setup.program.in_place = true;

    evaluator_.evaluate(scene_, poses_);
    sprites_ = {.directions = options_.sprite_directions,
                .frames_per_second = seconds > 0 ? columns_ / seconds : 0,
                .cell_size = cell_size_,
                .origin = poses_[0].world.model_to_world[3],
                .front_yaw_degrees = front_yaw_degrees(*scene_.instances[0].model)};
    for (int column = 0; column < columns_; ++column)
        sprites_->times_seconds.push_back(range_.first_seconds + seconds * column / columns_);
}

Result<> PictureJob::check_size() const {
    constexpr double most_gif_pixels = 1e9;
    constexpr int longest_side = 16384;
    const glm::ivec2& size = options_.size;
    if (is_gif_ && 1.0 * frame_count_ * size.x * size.y > most_gif_pixels)
        return fail("{}: {} frames of {}x{} are too much for a GIF; ask for fewer or smaller ones", shown(output_),
                    frame_count_, size.x, size.y);
    if (cell_size_.x < 1 || cell_size_.y < 1)
        return fail("{}: {} frames do not fit on a sheet of this size", shown(output_), frame_count_);
    if (size.x > longest_side || size.y > longest_side)
        return fail("{}: the sheet would be {}x{}, and a side may be {} pixels", shown(output_), size.x, size.y,
                    longest_side);
    return {};
}

Result<PictureJob> PictureJob::start(Scene scene, const std::filesystem::path& output, PictureOptions options) {
    const std::string extension = lower_extension(output);
    const bool has_sprites = options.sprite_directions > 0;
    if (!extension.empty() && extension != ".png" && !is_animation(output))
        return fail("{}: the name must end in .png or .gif or, for a video, in .mp4 or .webm", shown(output));
    if (is_animation(output) && (options.layout != Layout::Single || has_sprites))
        return fail("{}: a sequence or a sheet is written as PNG", shown(output));
    if (has_sprites && (options.turntable || options.layout == Layout::Sequence))
        return fail("{}: a sprite sheet cannot also be a turntable or a sequence", shown(output));
    const bool moves = timeline_of(scene).duration_seconds > 0 || options.turntable || has_sprites;
    if (!moves && (is_animation(output) || options.layout != Layout::Single))
        return fail("{}: nothing moves; choose a clip, or a turntable", shown(output));

    PictureJob job(std::move(scene), output, options);
    if (const Result<> allowed = check_not_an_input(job.scene_, output).and_then([&] { return job.check_size(); });
        !allowed)
        return fail(allowed.error());
    if (VideoEncoder::writes(output)) {
        auto video = VideoEncoder::start(output, options.transparent);
        if (!video)
            return fail(video.error());
        job.video_ = std::move(*video);
    }
    if (!job.scene_.camera_is_set)
        job.fit_camera();
    job.scene_.camera.zoom(1 / options.zoom);
    return job;
}

void PictureJob::go_to(int frame) {
    if (sprites_) {
        scene_.camera.yaw_degrees = sprites_->front_yaw_degrees - sprites_->turn_degrees(frame / columns_);
        scene_.clock.time_seconds = sprites_->times_seconds[frame % columns_];
    } else if (options_.turntable) {
        scene_.camera.yaw_degrees =
            first_yaw_degrees_ + 360.0F * static_cast<float>(frame) / static_cast<float>(frame_count_);
    } else if (loops_ || options_.layout != Layout::Single) {
        scene_.clock.time_seconds = std::lerp(range_.first_seconds, range_.last_seconds,
                                              frame / std::max(frame_count_ - (loops_ ? 0.0 : 1.0), 1.0));
    }
    evaluator_.evaluate(scene_, poses_);
}

void PictureJob::fit_camera() {
    const float aspect = static_cast<float>(cell_size_.x) / static_cast<float>(cell_size_.y);
    const int different = sprites_ ? columns_ : frame_count_;
    const int looks = sprites_ ? columns_ : std::min(frame_count_, 12);
    std::vector<glm::vec3> points;
    for (int look = looks - 1; look >= 0; --look) {
        go_to(looks == 1 ? 0 : look * (different - 1) / (looks - 1));
        std::ranges::copy(framed_points(scene_, poses_), std::back_inserter(points));
    }
    if (sprites_)
        return fit_sprite_camera(*sprites_, points, scene_.camera);
    scene_.camera.frame(points, aspect);
    if (!options_.turntable)
        return;
    // Far enough for the sphere around them, from every side.
    const glm::vec3 center = bounds_of(points).center();
    float radius = 0;
    for (const glm::vec3& point : points)
        radius = std::max(radius, glm::distance(point, center));
    Camera& camera = scene_.camera;
    camera.target = center;
    camera.zoom(radius > 0 ? 2.15F * radius / (camera.view_height() * std::min(aspect, 1.0F)) : 1);
}

/// The number takes the place of a run of hashes in the name, or else goes before the extension.
std::filesystem::path PictureJob::numbered_path(int frame) const {
    std::string stem = os::path_to_utf8(output_.stem());
    if (!stem.contains('#'))
        stem += "-####";
    const size_t first = stem.find('#');
    const size_t digits = std::min(stem.find_first_not_of('#', first), stem.size()) - first;
    return output_.parent_path() /
           os::path_from_utf8(stem.replace(first, digits, std::format("{:0{}}", frame, digits)) + ".png");
}

Result<> PictureJob::keep(const Image& picture) {
    const int frame = frames_done_++;
    if (video_)
        return video_->add(picture);
    if (is_gif_) {
        gif_.add(picture);
        return is_done() ? gif_.encode(frames_per_second_).and_then([&](const std::string& bytes) {
            return write_file(output_, bytes);
        })
                         : Result<>();
    }
    if (options_.layout != Layout::Sheet)
        return write_output(scene_, options_.layout == Layout::Sequence ? numbered_path(frame) : output_,
                            encode_png(picture));
    return keep_in_sheet(picture, frame);
}

Result<> PictureJob::keep_in_sheet(const Image& picture, int frame) {
    if (frame == 0)
        sheet_ = Image::of_size(options_.size.x, options_.size.y);
    const double number = options_.turntable ? scene_.camera.yaw_degrees - first_yaw_degrees_
                                             : timeline_of(scene_).frame_at(scene_.clock.time_seconds);
    paste_with_caption(picture, sprites_ ? "" : std::format("{:g}", std::round(number * 10) / 10),
                       frame % columns_ * cell_size_.x, frame / columns_ * cell_size_.y, sheet_);
    if (!is_done())
        return {};
    return write_png(output_, sheet_).and_then([&] {
        return sprites_ ? write_output(scene_, atlas_path(output_), sprite_atlas(*sprites_, scene_, output_))
                        : Result<>();
    });
}

Result<> PictureJob::finish_video() {
    const Result<std::optional<std::string>> bytes = video_->finish(frames_per_second_);
    if (!bytes)
        return fail(bytes.error());
    if (!*bytes)
        return {};
    video_.reset();
    return write_file(output_, **bytes);
}

std::vector<std::filesystem::path> PictureJob::files() const {
    if (sprites_)
        return {output_, atlas_path(output_)};
    if (options_.layout != Layout::Sequence)
        return {output_};
    std::vector<std::filesystem::path> files(frame_count_);
    for (int frame = 0; frame < frame_count_; ++frame)
        files[frame] = numbered_path(frame);
    return files;
}

Result<> PictureJob::step(const Painter& paint) {
    if (frames_done_ == frame_count_)
        return finish_video();
    go_to(frames_done_);
    follow(scene_, poses_);
    return paint(scene_, poses_, cell_size_, options_.transparent).and_then([&](const Image& picture) {
        return keep(picture);
    });
}

} // namespace rigscope
