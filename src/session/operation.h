#pragma once

#include "errors/result.h"
#include "session/call.h"

#include <functional>
#include <span>

namespace rigscope {

class Task;

/// Which earlier call of the same operation a call makes needless, by setting the same thing outright.
enum class Overrides : uint8_t { Nothing, Any, SameFirstWord, SameAddresses };

/// A call whose words have been read, so that only the scene can still make it fail.
using Action = std::function<Result<>(Task&)>;

/// Something that can be done to a session, by a menu, a key, a panel, a flag, a script or a test.
struct Operation {
    std::string_view name;
    std::string_view help;               ///< one line
    std::vector<std::string> parameters; ///< "BONE", "[FILE]"
    /// Reads the words, and makes the paths among them absolute.
    std::function<Result<Action>(std::span<std::string> words, const std::filesystem::path& folder)> bind;

    bool needs_scene = true;
    bool is_a_step_by_itself = false; ///< even while an undo step is held open
    bool outlasts_scene = false;      ///< what it chooses still holds after an `open`
    bool replaces_scene = false;      ///< so it goes on when an earlier call has replaced the scene too
    bool flips = false;               ///< once it has turned to a file, earlier calls that flip are given up
    Overrides overrides = Overrides::Nothing;
    std::vector<std::string_view> answers; ///< that a call may give in advance, as `--ID`

    /// "rotate BONE=AXIS:DEGREES[:SPACE]".
    std::string usage() const;

    // For writing the table.
    Operation without_scene() &&;
    Operation lasting() &&;         ///< and without a scene
    Operation replacing_scene() &&; ///< likewise
    Operation flipping() &&;        ///< and replacing the scene
    Operation by_itself() &&;
    Operation overriding(Overrides what) &&;
    Operation answered_by(std::vector<std::string_view> ids) &&;
};

struct OperationGroup {
    std::string_view title;
    std::vector<Operation> operations;
};

/// The one table of operations.
std::span<const OperationGroup> operation_groups();
/// In any letter case, and with or without a flag's dashes. The error names the nearest.
Result<const Operation*> find_operation(std::string_view name);

struct BoundCall {
    const Operation* operation = nullptr;
    Action action;
    Call call;                        ///< with the operation's own name and absolute paths, and without its answers
    std::vector<std::string> answers; ///< given in advance
};

/// Fails if there is no such operation, or if the words are not what it takes.
Result<BoundCall> bind(const Call& call);

} // namespace rigscope
