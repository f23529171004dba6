#include "support/desk.h"

#include "base/files.h"
#include "document/work_file.h"
#include "os/path.h"
#include "os/process.h"
#include "scene/lookup.h"
#include "session/script.h"

namespace rigscope {
namespace {

class HeldLoad : public ModelLoad {
public:
    HeldLoad(ModelFile file, const Desk& desk) : file_(std::move(file)), desk_(desk) {}

    ImportStage stage() const override { return ImportStage::Reading; }
    bool done() const override { return !desk_.held.contains(file_.path.filename().string()); }
    Result<SharedModel> take() override { return cached_import(file_); }

private:
    ModelFile file_;
    const Desk& desk_;
};

} // namespace

Desk::Desk(bool attended) {
    write("doll.x", doll_text());
    write("crate.x", rig_text({"box", "box/lid"}, {"Walk"}));
    restart(attended);
}

void Desk::restart(bool attended) {
    const auto load = [this](const ModelFile& file) {
        loaded.push_back(file.path.filename().string());
        return std::make_unique<HeldLoad>(file, *this);
    };
    const auto paint = [this](const Scene& drawn, std::span<const Pose>, const glm::ivec2& size, bool transparent) {
        pictures.push_back({drawn.clock.time_seconds, drawn.camera, size, transparent});
        return Image::of_size(size.x, size.y);
    };
    session_.emplace(Services{.load = load,
                              .paint = paint,
                              .attended = attended,
                              .autosave_folder = path("autosave"),
                              .samples_folder = path("samples"),
                              .home_folder = path("home")});
}

Outcome Desk::run(std::string_view script) {
    ScriptReader reader(script, folder_.path());
    Outcome last;
    while (const std::optional<Call> call = reader.next().value()) {
        start(line_for(*call));
        last = outcome();
        if (!last.result)
            throw std::runtime_error(std::format("`{}` failed: {}", line_for(*call), last.result.error().message));
    }
    return last;
}

std::string Desk::refusal(std::string_view line) {
    const auto state = [&] {
        return std::tuple(session_->work(), session_->can_undo(), session_->can_redo(), script());
    };
    const auto before = state();
    start(line);
    const Result<> result = outcome().result;
    EXPECT_TRUE(state() == before) << line;
    return result ? "it succeeded" : result.error().message;
}

void Desk::start(std::string_view line) {
    session_->start(ScriptReader(line, folder_.path()).next().value().value());
    settle();
}

void Desk::answer(const std::string& id) {
    if (session_->question() == nullptr)
        throw std::runtime_error("nothing is being asked");
    session_->answer(id);
    settle();
}

void Desk::pick(const std::string& name) {
    if (session_->file_question() == nullptr)
        throw std::runtime_error("no file is being asked for");
    session_->answer_with_file(name.empty() ? "" : path(name));
    settle();
}

void Desk::settle() {
    do
        session_->poll();
    while (session_->progress() && !session_->progress()->stage);
}

std::string Desk::asked() {
    if (session_->question() != nullptr)
        return session_->question()->title;
    return session_->file_question() != nullptr ? session_->file_question()->title : "";
}

Outcome Desk::outcome() {
    std::vector<Outcome> outcomes = session_->take_outcomes();
    if (outcomes.size() != 1)
        throw std::runtime_error(std::format("{} calls have ended; the question is '{}'", outcomes.size(), asked()));
    return std::move(outcomes[0]);
}

std::vector<Outcome> Desk::wait() {
    for (int look = 0; look < 8; ++look) {
        session_->tend(now_seconds_ += Session::tending_interval_seconds);
        settle();
    }
    return session_->take_outcomes();
}

std::string Desk::read(const std::string& name) const {
    return read_file(path(name)).value_or("no such file");
}

void Desk::leave_autosave_as(const std::string& stem) const {
    for (const char* extension : {".rigscope", ".path", ".saved"}) {
        const std::string own = "autosave/" + os::process_token() + extension;
        write("autosave/" + stem + extension, read_file(path(own)).value_or(""));
    }
}

int Desk::bone(std::string_view name) {
    return find_bone(instance().model->bones, name).value();
}

std::vector<std::string> Desk::clips() {
    return clip_names(*instance().library);
}

std::string Desk::saved_text() {
    Assets assets;
    for (const ModelFile& file : models_needed(document()))
        assets.put(file, cached_import(file));
    return work_text(as_saved(session_->work(), assets), folder_.path());
}

std::string Desk::script() {
    const std::string text = script_for(session_->script());
    const std::string folder = os::path_to_utf8(folder_.path()) + '/';
    return !text.contains(folder) ? text : replaced(text, folder, "");
}

std::string warnings_of(const Outcome& outcome) {
    std::string text;
    for (const Outcome::Warning& warning : outcome.warnings)
        text += warning.message + '\n';
    return text;
}

} // namespace rigscope
