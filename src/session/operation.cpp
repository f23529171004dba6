#include "session/operation.h"

#include "base/text.h"
#include "session/operations/groups.h"

#include <algorithm>

namespace rigscope {

std::string Operation::usage() const {
    std::string text(name);
    for (const std::string& parameter : parameters)
        text += ' ' + parameter;
    return text;
}

Operation Operation::without_scene() && {
    needs_scene = false;
    return std::move(*this);
}

Operation Operation::lasting() && {
    outlasts_scene = true;
    return std::move(*this).without_scene();
}

Operation Operation::replacing_scene() && {
    replaces_scene = true;
    return std::move(*this).without_scene();
}

Operation Operation::flipping() && {
    flips = true;
    return std::move(*this).replacing_scene();
}

Operation Operation::by_itself() && {
    is_a_step_by_itself = true;
    return std::move(*this);
}

Operation Operation::overriding(Overrides what) && {
    overrides = what;
    return std::move(*this);
}

Operation Operation::answered_by(std::vector<std::string_view> ids) && {
    answers = std::move(ids);
    return std::move(*this);
}

std::span<const OperationGroup> operation_groups() {
    using namespace operations;
    static const std::vector<OperationGroup> table{{"Opening", opening_operations()},
                                                   {"Browsing", browsing_operations()},
                                                   {"Saving", saving_operations()},
                                                   {"Import options", import_operations()},
                                                   {"Retargeting", retarget_operations()},
                                                   {"Fixes", fix_operations()},
                                                   {"takes.def", takes_operations()},
                                                   {"Undo", history_operations()},
                                                   {"Any setting", setting_operations()},
                                                   {"Posing", pose_operations()},
                                                   {"Vehicles", vehicle_operations()},
                                                   {"Clips", clip_operations()},
                                                   {"Keys", key_operations()},
                                                   {"Mending a clip", mending_operations()},
                                                   {"Drivers", driver_operations()},
                                                   {"Instances", instance_operations()},
                                                   {"Time", time_operations()},
                                                   {"Looking", view_operations()},
                                                   {"Inspecting", inspecting_operations()},
                                                   {"Comparing", comparing_operations()},
                                                   {"Exports and pictures", output_operations()}};
    return table;
}

Result<const Operation*> find_operation(std::string_view name) {
    const std::string wanted = to_lower(name.substr(name.starts_with("--") ? 2 : 0));
    for (const OperationGroup& group : operation_groups()) {
        if (const auto found = std::ranges::find(group.operations, wanted, &Operation::name);
            found != group.operations.end())
            return &*found;
    }
    std::vector<std::string> names;
    for (const OperationGroup& group : operation_groups()) {
        for (const Operation& operation : group.operations)
            names.emplace_back(operation.name);
    }
    return fail("there is no operation '{}'; the nearest: '{}'", printable(name), nearest_names(wanted, names, 1)[0]);
}

Result<BoundCall> bind(const Call& call) {
    const Result<const Operation*> operation = find_operation(call.name);
    if (!operation)
        return fail(operation.error());
    BoundCall bound{.operation = *operation, .call = {std::string((*operation)->name)}};
    for (const std::string& word : call.words) {
        if (word.starts_with("--") && std::ranges::count((*operation)->answers, word.substr(2)) > 0)
            bound.answers.push_back(word.substr(2));
        else
            bound.call.words.push_back(word);
    }
    Result<Action> action = (*operation)->bind(bound.call.words, call.folder);
    if (!action)
        return fail("{}: {}", bound.call.name, action.error().message);
    bound.action = std::move(*action);
    return bound;
}

} // namespace rigscope
