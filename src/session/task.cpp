#include "session/task.h"

#include "base/files.h"
#include "base/text.h"
#include "errors/assert.h"

#include <algorithm>

namespace rigscope {
namespace {

namespace fs = std::filesystem;

std::string identity_of(const Question& question) {
    return std::format("{}\n{}\n{}", question.title, question.text, question.subject);
}

} // namespace

Task::Task(SessionState& state, BoundCall bound, const Call& call)
    : state_(state), bound_(std::move(bound)), outcome_{call} {}

Result<> Task::attempt() {
    waiting_ = Waiting::No;
    work_ = state_.work;
    recorded_ = {bound_.call};
    stays_in_script_ = false;
    for (const std::string& id : bound_.answers)
        recorded_[0].words.push_back("--" + id);
    if (operation().needs_scene && !state_.is_open())
        return fail("{}: nothing is open; begin with `open FILE`", operation().name);
    return bound_.action(*this);
}

InstanceEntry& Task::entry_of(InstanceId id) {
    RIGSCOPE_ASSERT(document().index_of(id) != none);
    return document().instances[document().index_of(id)].edit();
}

Error Task::about_the_model(const Error& error) const {
    return {std::format("{}: {}", shown(instance().file.path.filename()), error.message)};
}

Result<int> Task::bone(std::string_view word) const {
    return names().typed_bone(word).transform_error([&](const Error& error) { return about_the_model(error); });
}

Result<int> Task::clip(std::string_view word) const {
    return names().typed_clip(word).transform_error([&](const Error& error) { return about_the_model(error); });
}

Result<int> Task::instance_named(std::string_view word) const {
    const std::vector<Shared<InstanceEntry>>& instances = state_.work.document.instances;
    const double place = parse_number(word).value_or(-1);
    if (place >= 0 && place < static_cast<double>(instances.size()) && place == std::floor(place))
        return static_cast<int>(place);
    const auto named = std::ranges::find(instances, word, [](const auto& entry) { return entry->name; });
    if (named != instances.end())
        return static_cast<int>(named - instances.begin());
    return fail("there is no instance '{}'; give a name, or a number from 0 to {}", printable(word),
                instances.size() - 1);
}

Result<int> Task::instance_in_scene(std::string_view word) const {
    return instance_named(word).and_then([&](int place) -> Result<int> {
        const InstanceEntry& entry = *state_.work.document.instances[place];
        const auto found = std::ranges::find(scene().instances, entry.id, &Instance::id);
        if (found == scene().instances.end())
            return fail("the model of '{}' is missing", printable(entry.name));
        return static_cast<int>(found - scene().instances.begin());
    });
}

std::unexpected<Error> Task::wait(Waiting reason) {
    waiting_ = reason;
    return fail("{} is waiting", operation().name);
}

Result<> Task::start_over() {
    return wait(Waiting::ToStartOver);
}

bool Task::was_answered(std::string_view id) const {
    return std::ranges::count(bound_.answers, id) > 0;
}

Result<std::string> Task::ask(const Question& question) {
    for (const Question::Answer& answer : question.answers) {
        if (was_answered(answer.id))
            return answer.id;
    }
    if (const auto given = answers_.find(identity_of(question)); given != answers_.end()) {
        const bool script_needs_it =
            given->second != question.unattended && std::ranges::count(operation().answers, given->second) > 0;
        if (script_needs_it && !recorded_.empty())
            recorded_[0].words.push_back("--" + given->second);
        return given->second;
    }
    if (is_attended()) {
        question_ = question;
        return wait(Waiting::ForAnswer);
    }
    if (!question.unattended.empty())
        return question.unattended;
    const std::string& likeliest = question.answers.back().id;
    if (std::ranges::count(operation().answers, likeliest) == 0)
        return fail("{}", question.text);
    return fail("{} To go on all the same, add --{}", question.text, likeliest);
}

void Task::answer(const std::string& id) {
    RIGSCOPE_ASSERT(std::ranges::count(question_.answers, id, &Question::Answer::id) == 1);
    answers_[identity_of(question_)] = id;
}

Result<fs::path> Task::file_or_ask(const std::optional<fs::path>& given, const FileQuestion& question) {
    if (given)
        return *given;
    if (const auto chosen = chosen_files_.find(question.title); chosen != chosen_files_.end()) {
        if (!recorded_.empty())
            recorded_[0].words.push_back(to_word(full_path(chosen->second)));
        return chosen->second;
    }
    if (!is_attended())
        return fail("{}: it needs the name of a file", operation().name);
    file_question_ = question;
    return wait(Waiting::ForFile);
}

void Task::answer(const fs::path& file) {
    chosen_files_[file_question_.title] = file;
}

Result<> Task::confirm_replacing(std::span<const fs::path> files) {
    std::vector<fs::path> existing;
    std::ranges::copy_if(files, std::back_inserter(existing), [&](const fs::path& file) {
        return !is_missing(file) &&
               std::ranges::none_of(chosen_files_, [&](const auto& chosen) { return chosen.second == file; });
    });
    if (existing.empty())
        return {};
    const std::string name = shown(existing[0].filename());
    const bool one = existing.size() == 1;
    return ask({.title = one ? std::format("Replace {}?", name)
                             : std::format("Replace {}?", counted(existing.size(), "file")),
                .text = one ? std::format("{} exists already.", shown(existing[0]))
                            : std::format("{} to {} exist already in {}.", name, shown(existing.back().filename()),
                                          shown(full_path(existing[0]).parent_path())),
                .answers = {cancel_answer, {"replace", "Replace"}},
                .unattended = "replace"})
        .transform([](const std::string&) {});
}

Result<> Task::fetch(std::span<const ModelFile> files) {
    to_load_.clear();
    for (const ModelFile& file : files) {
        if (std::ranges::count(fetched_, file, [](const auto& entry) { return entry.first; }) == 0)
            to_load_.push_back(file);
    }
    if (to_load_.empty())
        return {};
    state_.reading_began = std::chrono::system_clock::now();
    load_ = state_.services.load(to_load_[0]);
    return wait(Waiting::ForModels);
}

const Result<SharedModel>& Task::fetched(const ModelFile& file) const {
    const auto found = std::ranges::find(fetched_, file, [](const auto& entry) { return entry.first; });
    RIGSCOPE_ASSERT(found != fetched_.end());
    return found->second;
}

Result<> Task::load(std::span<const ModelFile> files) {
    std::vector<ModelFile> unknown;
    std::ranges::copy_if(files, std::back_inserter(unknown),
                         [&](const ModelFile& file) { return state_.assets.find(file) == nullptr; });
    if (Result<> arrived = fetch(unknown); !arrived)
        return arrived;
    for (const ModelFile& file : unknown) {
        if (!fetched(file))
            return fail(fetched(file).error());
        state_.assets.put(file, fetched(file));
    }
    return {};
}

bool Task::poll_loads(bool block) {
    while (load_ && (block || load_->done())) {
        fetched_.emplace_back(to_load_[0], std::exchange(load_, nullptr)->take());
        to_load_.erase(to_load_.begin());
        if (!to_load_.empty())
            load_ = state_.services.load(to_load_[0]);
    }
    return !load_;
}

bool Task::begin_pictures() {
    if (job_)
        waiting_ = Waiting::ForPictures;
    return job_.has_value();
}

Result<> Task::draw_next_picture() {
    const int done_before = job_->frames_done();
    Result<> drawn = job_->step(state_.services.paint);
    if (drawn && job_->frames_done() > done_before)
        state_.services.on_progress(job_->frames_done(), job_->frame_count());
    if (!drawn || job_->is_done())
        waiting_ = Waiting::No;
    return drawn;
}

std::optional<Progress> Task::progress() const {
    if (waiting_ == Waiting::ForPictures)
        return Progress{.file = job_->output(), .done = job_->frames_done(), .total = job_->frame_count()};
    if (waiting_ != Waiting::ForModels || !load_)
        return std::nullopt;
    return Progress{.file = to_load_[0].path,
                    .stage = load_->stage(),
                    .done = static_cast<int>(fetched_.size()),
                    .total = static_cast<int>(fetched_.size() + to_load_.size())};
}

void Task::warn(const fs::path& file, std::string message) {
    Outcome::Warning warning{file, std::move(message)};
    if (std::ranges::count(outcome_.warnings, warning) == 0) // an earlier attempt may have said it
        outcome_.warnings.push_back(std::move(warning));
}

} // namespace rigscope
