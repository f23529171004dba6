#pragma once

#include "errors/result.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rigscope::os {

enum class Ending : uint8_t {
    Exited,    ///< of its own accord
    OutOfTime, ///< by `limit_processor_time`
    Killed,    ///< by `ChildProcess::kill`, or by the system for want of memory
    Crashed,   ///< in any other way
};

struct ExitStatus {
    Ending ending = Ending::Exited;
    int code = 0;      ///< if it exited
    std::string cause; ///< if it crashed, in the system's words: "segmentation fault"
};

/// A program started without a shell. Its standard output is read here; its errors are discarded.
/// One thread may read and wait while another kills it. Destruction kills it too.
class ChildProcess {
public:
    /// The words are UTF-8. The first is a path, or a name to look up on PATH (on Windows, beside this program first).
    /// `same_work` may do what the command would, and return its status. Where the system can copy a process that has
    /// never had a second thread, the child is then such a copy, which saves loading the program's libraries again.
    static Result<std::unique_ptr<ChildProcess>> start(std::vector<std::string> command,
                                                       const std::function<int()>& same_work = {});

    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Blocks until the buffer is full or the output ends. Returns how much was read, and 0 on failure.
    size_t read(std::span<char> buffer) const;
    /// The same, but it stops waiting once it has so many bytes.
    size_t read_at_least(size_t least, std::span<char> buffer) const;
    std::string read_to_end() const;
    ExitStatus wait();
    void kill();

private:
    ChildProcess(intptr_t process, intptr_t output) : process_(process), output_(output) {}

    intptr_t process_; ///< the system's id or handle
    intptr_t output_;
    // Where a process has only an id, these keep kill() from using that of one which has been reaped.
    std::mutex mutex_;
    std::optional<ExitStatus> status_;
};

bool is_on_path(std::string_view program);

} // namespace rigscope::os
