#include "load/load.h"

#include "base/files.h"
#include "load/transfer.h"
#include "load/worker.h"

#include <algorithm>

namespace rigscope {
namespace {

Result<std::unique_ptr<os::ChildProcess>> start_worker(const WorkerSetup& worker, const std::filesystem::path& path,
                                                       const ImportOptions& options) {
    const std::vector<std::string> arguments = worker_arguments(path, options, worker.image_check);
    std::vector<std::string> command{worker.program, std::string(worker_command)};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const std::function<int()> same_work = [&] { return run_worker(arguments); };
    return os::ChildProcess::start(std::move(command), worker.may_be_a_copy ? same_work : nullptr);
}

/// A model is millions of small fields, and the last thing that a worker sends, so it is read ahead.
std::optional<Model> read_model(const os::ChildProcess& child) {
    std::vector<char> block(size_t{64} << 10U);
    std::span<const char> unread;
    return receive_model([&](std::span<char> wanted) {
        if (wanted.size() > unread.size()) {
            std::ranges::copy(unread, wanted.begin());
            wanted = wanted.subspan(std::exchange(unread, {}).size());
            if (wanted.size() >= block.size())
                return child.read(wanted) == wanted.size();
            unread = std::span(block).first(child.read_at_least(wanted.size(), block));
            if (unread.size() < wanted.size())
                return false;
        }
        std::ranges::copy(unread.first(wanted.size()), wanted.begin());
        unread = unread.subspan(wanted.size());
        return true;
    });
}

std::string cause_of(const os::ExitStatus& status) {
    switch (status.ending) {
    case os::Ending::OutOfTime: return "the reader got stuck on it and was stopped; it is probably damaged";
    case os::Ending::Killed: return "the reader was killed, perhaps for using too much memory";
    case os::Ending::Crashed: return std::format("the reader crashed on it ({}); it may be damaged", status.cause);
    case os::Ending::Exited: break;
    }
    return std::format("the reader ended without an answer (exit status {})", status.code);
}

} // namespace

Load::Load(std::filesystem::path path, const ImportOptions& options, std::function<void()> on_change,
           const WorkerSetup& worker)
    : path_(std::move(path)), on_change_(on_change ? std::move(on_change) : [] {}),
      child_(start_worker(worker, path_, options)) {
    result_ = std::async(std::launch::async, [this] {
        Result<SharedModel> result = receive();
        done_ = true;
        on_change_();
        return result;
    });
}

Load::~Load() {
    if (child_)
        (*child_)->kill();
}

Result<SharedModel> Load::receive() {
    if (!child_)
        return fail("{}: {}", shown(path_), child_.error().message);
    os::ChildProcess& child = **child_;
    const auto fill = [&](std::span<char> buffer) { return child.read(buffer) == buffer.size(); };
    char byte = 0;
    std::string error;
    while (fill({&byte, 1}) && byte != static_cast<char>(WorkerMessage::End)) {
        const auto message = static_cast<WorkerMessage>(byte);
        if (message == WorkerMessage::Error) {
            for (error.clear(); fill({&byte, 1}) && byte != '\n';)
                error += byte;
        } else if (message == WorkerMessage::Model) {
            if (std::optional<Model> model = read_model(child))
                return std::make_shared<const Model>(std::move(*model));
        } else if (message == WorkerMessage::Stage && fill({&byte, 1})) {
            stage_ = static_cast<ImportStage>(byte);
            on_change_();
        }
    }
    return error.empty() ? fail("{}: {}", shown(path_), cause_of(child.wait())) : fail("{}", error);
}

Loader child_process_loader(const WorkerSetup& worker, const std::function<void()>& on_change) {
    return [=](const ModelFile& file) { return std::make_unique<Load>(file.path, file.options, on_change, worker); };
}

} // namespace rigscope
