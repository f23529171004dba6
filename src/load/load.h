#pragma once

#include "os/child_process.h"
#include "os/process.h"
#include "session/services.h"

#include <atomic>
#include <future>
#include <memory>

namespace rigscope {

struct WorkerSetup {
    std::string program = os::this_program(); ///< which calls run_worker
    ImageCheck image_check = ImageCheck::Every;
    bool may_be_a_copy = false; ///< of this process; not for one that has a window
};

/// One import, running in a child process so that a reader that crashes or hangs is only an error.
/// Destroying it cancels the import.
class Load : public ModelLoad {
public:
    /// `on_change` is called from another thread at each stage and at the end.
    Load(std::filesystem::path path, const ImportOptions& options, std::function<void()> on_change = {},
         const WorkerSetup& worker = {});
    Load(const Load&) = delete;
    Load& operator=(const Load&) = delete;
    ~Load() override;

    const std::filesystem::path& path() const { return path_; }
    ImportStage stage() const override { return stage_; }
    bool done() const override { return done_; }
    Result<SharedModel> take() override { return result_.get(); }

private:
    Result<SharedModel> receive();

    std::filesystem::path path_;
    std::function<void()> on_change_;
    Result<std::unique_ptr<os::ChildProcess>> child_;
    std::atomic<ImportStage> stage_ = ImportStage::Reading;
    std::atomic<bool> done_ = false;
    std::future<Result<SharedModel>> result_; ///< last, so that its thread ends before the other members do
};

/// For a session: each import is a Load, which defers what `usual_deferral` does.
Loader child_process_loader(const WorkerSetup& worker, const std::function<void()>& on_change = {});

} // namespace rigscope
