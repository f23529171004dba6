#include "ui/application.h"

#include "load/load.h"
#include "os/places.h"
#include "os/termination.h"
#include "platform/alert.h"
#include "render/renderer.h"
#include "ui/keyboard.h"
#include "ui/layout.h"
#include "ui/outcomes.h"
#include "ui/probe_report.h"
#include "ui/screenshot.h"
#include "ui/toolkit/context.h"
#include "view/paint.h"

#include <imgui.h>

#include <algorithm>

namespace rigscope::ui {
namespace {

/// ImGui settles its layout over this many frames after an input.
constexpr int settling_frames = 3;
/// Bounds the frame rate where the driver does not wait for the display.
constexpr double shortest_frame_seconds = 1.0 / 240;
constexpr double texture_poll_seconds = 0.02;

std::filesystem::path settings_file() {
    return os::config_folder() / "settings.json";
}

class Application {
public:
    Application(Window& window, Renderer& renderer, const Settings& settings)
        : window_(window), renderer_(renderer), context_(window), session_(services()), desk_{.settings = settings},
          stored_recent_files_(settings.recent_files) {}

    Result<> run(const std::vector<Call>& first_calls) {
        first_calls_ = first_calls;
        session_.start(Call{"recover"});
        while (!has_quit_ && ending_) {
            if (os::termination_requested()) {
                store_settings();
                return session_.write_autosave();
            }
            const double until_next_frame = last_frame_seconds_ + shortest_frame_seconds - Window::now_seconds();
            const double idle_seconds =
                renderer_.has_textures_to_come() ? texture_poll_seconds : Session::tending_interval_seconds;
            const bool disturbed = window_.wait_for_events(is_busy() ? until_next_frame : idle_seconds);
            session_.tend(Window::now_seconds());
            if (take_outcomes() || fill_in_texture() || disturbed)
                frames_owed_ = settling_frames;
            if (is_busy() && !has_quit_)
                draw_frame();
        }
        store_settings();
        return ending_;
    }

private:
    Services services() {
        const auto paint_over_the_view = [this](const auto&... arguments) {
            drawn_list_ = {};
            return paint(renderer_, arguments...);
        };
        return {.load = child_process_loader({.image_check = ImageCheck::Deciding}, Window::wake),
                .paint = paint_over_the_view,
                .attended = true,
                .autosave_folder = os::state_folder() / "autosave",
                .samples_folder = os::samples_folder(),
                .home_folder = os::home_folder()};
    }

    bool is_drawing_pictures() const { return session_.progress() && !session_.progress()->stage; }
    bool is_busy() const {
        return frames_owed_ > 0 || is_drawing_pictures() || session_.scene().clock.playing || keyboard_.any_held();
    }

    /// Returns whether there is news to show.
    bool fill_in_texture() {
        const bool filled = renderer_.fill_in_texture();
        if (filled)
            drawn_list_ = {};
        const std::vector<Error> errors = renderer_.take_texture_errors();
        if (!errors.empty())
            desk_.messages.error = errors.back().message;
        return filled || !errors.empty();
    }

    /// Returns whether there were any.
    bool take_outcomes() {
        bool any = false;
        for (std::vector<Outcome> outcomes; !(outcomes = session_.take_outcomes()).empty(); any = true) {
            for (const Outcome& outcome : outcomes) {
                if (!follow_first_calls(outcome))
                    continue;
                show_outcome(outcome, shown_, desk_);
                has_quit_ |= outcome.quits;
            }
        }
        if (std::exchange(stored_recent_files_, desk_.settings.recent_files) != desk_.settings.recent_files)
            store_settings();
        return any;
    }

    /// They wait for the offer of recovery, and give way to recovered work. An option that does not fit ends the
    /// program, as it does a command; a file that cannot be read leaves the window open. Returns whether the window
    /// stays.
    bool follow_first_calls(const Outcome& outcome) {
        if (first_calls_.empty())
            return true;
        if (outcome.call.name == "recover") {
            if (outcome.replaced_scene)
                first_calls_.clear();
            session_.start(first_calls_);
        } else if (std::ranges::count(first_calls_, outcome.call) > 0) {
            const bool may_blame_an_option =
                outcome.call.name != "open" || std::ranges::count(first_calls_, "takes", &Call::name) > 0;
            if (!outcome.result && may_blame_an_option)
                ending_ = outcome.result;
            if (!outcome.result || outcome.cancelled || outcome.call == first_calls_.back())
                first_calls_.clear();
        }
        return ending_.has_value();
    }

    void take_requests() {
        if (const std::vector<std::filesystem::path> dropped = window_.take_dropped_files(); !dropped.empty()) {
            Call call{"drop"};
            for (const std::filesystem::path& path : dropped)
                call.words.push_back(to_word(path));
            controls_.run(call);
        }
        if (window_.take_close_request() && session_.question() == nullptr)
            controls_.run("quit");
    }

    void draw_frame() {
        const double now = Window::now_seconds();
        const double elapsed = now - std::exchange(last_frame_seconds_, now);
        session_.advance(elapsed);
        session_.begin_step();
        take_requests();
        controls_.flush();
        session_.poll();
        bool has_news = take_outcomes();

        keyboard_.handle(context_.begin_frame(elapsed), now);
        layout_.draw();
        keyboard_.note_focus();
        // A drag, a held key or a text being typed becomes one undo step when it ends.
        if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !keyboard_.any_held())
            session_.end_step();
        has_news |= take_outcomes();

        draw_scene();
        context_.end_frame();
        desk_.statistics.counts = renderer_.counts();
        desk_.statistics.has_textures_to_come = renderer_.has_textures_to_come();
        desk_.statistics.seconds = Window::now_seconds() - now;
        window_.swap_buffers();
        window_.set_title(window_title(session_));
        const bool more_to_come = has_news || !window_.events().empty() || context_.wants_another_frame();
        frames_owed_ = more_to_come ? settling_frames : std::max(frames_owed_ - 1, 0);
        write_probe_report(
            session_, desk_,
            {.settled = frames_owed_ == 0 && !renderer_.has_textures_to_come(), .pauses = keyboard_.pauses_pressed()});
    }

    void draw_scene() {
        const std::span<const Pose> poses = session_.poses();
        layout_.compose_picture(draw_list_); // an empty list frees the closed models
        const FrameHints hints{
            .same_poses = draw_list_.items == drawn_list_.items && std::ranges::equal(poses, drawn_poses_),
            .is_in_passing = ImGui::IsAnyMouseDown() &&
                             (drawn_in_passing_ || draw_list_.world_to_view != drawn_list_.world_to_view)};
        if (draw_list_ != drawn_list_ || !hints.same_poses || hints.is_in_passing != drawn_in_passing_) {
            drawn_in_passing_ = hints.is_in_passing;
            if (const Result<> drawn = renderer_.draw_at_once(draw_list_, hints); !drawn)
                desk_.messages.error = drawn.error().message;
            drawn_list_ = draw_list_;
            drawn_poses_.assign(poses.begin(), poses.end());
        }
        if (!renderer_.has_textures_to_come() && std::exchange(desk_.wants_screenshot, false) && session_.is_open())
            save_screenshot(shown_.instance().file.path, renderer_.read_pixels(), desk_.messages);
        const glm::ivec2 corner = layout_.viewport_corner();
        renderer_.present({corner.x, window_.framebuffer_size().y - corner.y - draw_list_.size.y});
    }

    void store_settings() {
        desk_.settings.window_size = glm::vec2(window_.framebuffer_size()) / window_.display_scale();
        if (const Result<> stored = write_settings(settings_file(), desk_.settings); !stored)
            desk_.messages.status = stored.error().message;
    }

    Window& window_;
    Renderer& renderer_;
    Context context_;
    Session session_;
    Desk desk_;
    Shown shown_{session_};
    Controls controls_{session_, desk_};
    Keyboard keyboard_{shown_, controls_, desk_.tools};
    Layout layout_{session_, controls_, desk_};
    std::vector<std::filesystem::path> stored_recent_files_;
    DrawList draw_list_;
    // What the renderer's picture shows. Most frames change only the panels.
    DrawList drawn_list_;
    std::vector<Pose> drawn_poses_;
    bool drawn_in_passing_ = false;
    std::vector<Call> first_calls_; ///< until they have ended
    Result<> ending_;
    bool has_quit_ = false;
    double last_frame_seconds_ = Window::now_seconds();
    int frames_owed_ = settling_frames;
};

} // namespace

Result<> run_application(const std::vector<Call>& first_calls) {
    const Settings settings = read_settings(settings_file());
    const Result<std::unique_ptr<Window>> window = Window::create(settings.window_size);
    Result<Renderer> renderer = window ? Renderer::create(Window::find_function) : fail(window.error());
    if (!renderer) {
        show_alert(renderer.error().message);
        return fail(renderer.error());
    }
    os::catch_termination();
    return Application(**window, *renderer, settings).run(first_calls);
}

} // namespace rigscope::ui
