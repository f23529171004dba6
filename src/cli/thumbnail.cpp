#include "base/files.h"
#include "cli/commands.h"
#include "cli/offscreen_painter.h"
#include "image/png.h"
#include "os/file.h"
#include "os/path.h"

namespace rigscope::cli {

Result<Image> thumbnail_of(Session& session, int side) {
    // Files of clips alone differ only in their motion.
    if (const Instance& instance = *session.scene().active_instance();
        instance.model->placements.empty() && !instance.library->clips.empty()) {
        const double middle = instance.library->clips[0].clip->duration_seconds / 2;
        session.run(call_of("clip-index", 0));
        session.run(call_of("time", middle));
    }
    const std::span<const Pose> poses = session.poses();
    Scene scene = session.scene();
    scene.camera.frame(framed_points(scene, poses), 1);
    OffscreenPainter offscreen;
    return offscreen.painter()(scene, poses, glm::ivec2(side), true);
}

// File managers name an output with any extension or none, and some hold it open while it is written. Nobody reads a
// thumbnailer's warnings, and in GNOME's sandbox every texture beside the model would be one.
Result<> run_thumbnail(const Arguments& arguments) {
    const std::filesystem::path input = os::path_from_utf8(arguments.files[0]);
    const std::filesystem::path output = os::path_from_utf8(arguments.output);
    if (std::error_code error; std::filesystem::equivalent(input, output, error))
        return fail("{}: this is the model itself; name another file for its picture", shown(output));
    Batch batch;
    const Result<Image> picture = batch.run(call_of("open", input, "--skip-bad-lines")).and_then([&] {
        return thumbnail_of(batch.session(), arguments.thumbnail_side);
    });
    if (!picture)
        return fail(picture.error());
    if (const Result<> written = os::overwrite_file(output, encode_png(*picture)); !written)
        return fail("{}: cannot write it: {}", shown(output), written.error().message);
    return {};
}

} // namespace rigscope::cli
