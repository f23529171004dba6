#include "base/text.h"
#include "document/opening.h"
#include "session/operations/groups.h"

#include <algorithm>

// These reach every member that document/members.cpp lists, so a new setting needs no operation of its own.
namespace rigscope::operations {
namespace {

/// A scene that names a file which cannot be read would not open in a command.
Result<> check_files_of_entry(Task& task, const InstanceFiles& before) {
    const InstanceFiles files = task.entry().files;
    if (files == before)
        return {};
    if (Result<> loaded = task.load(models_needed(task.document())); !loaded)
        return loaded;
    const SharedPrototype known = task.state().assets.prototype(before);
    const SharedPrototype wanted = task.state().assets.prototype(files);
    for (const Error& problem : wanted->problems) {
        if (!wanted->instance || std::ranges::count(known->problems, problem.message, &Error::message) == 0)
            return fail(problem);
    }
    return {};
}

Result<std::vector<Assignment>> change_members(Task& task, const std::vector<Assignment>& assignments) {
    const InstanceFiles files = task.entry().files;
    const auto is_of_world = [](const Assignment& one) { return to_lower(one.address).starts_with("world."); };
    if (std::ranges::any_of(assignments, is_of_world)) // its other member stays what the first model made it
        task.document().world = world_of(task.scene());

    Result<std::vector<Assignment>> plain =
        assign(task.work(), assignments, {task.instance().id, task.names(), task.folder()});
    if (!plain)
        return plain;
    for (Target& target : task.document().targets)
        target.id = target.id ? target.id : TargetId{task.state().fresh_id()};
    return check_files_of_entry(task, files).and_then([&] { return plain; });
}

/// Whether setting the same members again would leave a trace of this call, or other calls rely on what it set.
bool does_more_than_set(Task& task, const std::vector<Assignment>& assignments) {
    const auto sets = [&](const auto& fits) { return std::ranges::any_of(assignments, fits, &Assignment::address); };
    const Work& before = task.state().work;
    const InstanceEntry& earlier = *before.document.instances[before.document.index_of(task.instance().id)];
    const InstanceEntry& entry = task.entry();

    const bool adds = sets([](const std::string& address) { return address.contains(".new."); }) ||
                      before.document.terrain.has_value() != task.document().terrain.has_value();
    // Pins and the clip bound an edit, and the clip numbers the frames.
    const bool is_relied_on = entry.files != earlier.files || sets([](const std::string& address) {
                                  return address.starts_with("pins.") || address.ends_with("clip");
                              });
    if (adds || is_relied_on || (task.view() != before.view && task.document() != before.document))
        return true;
    for (size_t i = 0; i < entry.sequence.size(); ++i) { // steps that have passed each other change their numbers
        const std::string step = std::format("sequence.{}.", i);
        if (entry.sequence[i] != earlier.sequence[i] &&
            !sets([&](const std::string& address) { return address.starts_with(step); }))
            return true;
    }
    return false;
}

Result<> set_members(Task& task, const std::vector<Assignment>& assignments) {
    return change_members(task, assignments).transform([&](const std::vector<Assignment>& plain) {
        Call call{"set"};
        for (const Assignment& one : plain)
            call.words.push_back(assignment(one.address, one.value.value_or("")));
        task.record_as({call});
        if (does_more_than_set(task, plain))
            task.keep_in_script();
    });
}

Result<> add_entry(Task& task, const std::string& list, std::vector<Assignment> assignments) {
    for (Assignment& one : assignments)
        one.address = std::format("{}.new.{}", list, one.address);
    return change_members(task, assignments).transform([&](const std::vector<Assignment>& plain) {
        Call call{"add", {list}};
        for (const Assignment& one : plain) {
            constexpr std::string_view mark = ".new.";
            call.words.push_back(
                assignment(one.address.substr(one.address.find(mark) + mark.size()), one.value.value_or("")));
        }
        task.record_as({call});
    });
}

Result<> remove_entry(Task& task, const std::string& address) {
    const std::vector<std::string_view> parts = split(address, ".");
    const std::optional<double> place = parts.size() > 1 ? parse_number(parts.back()) : std::nullopt;
    if (!place)
        return fail("remove: '{}' is no entry of a list; write LIST.NUMBER, as in layers.0", printable(address));
    Document before = task.document();
    if (const Result<std::vector<Assignment>> removed = change_members(task, {{address}}); !removed)
        return fail(removed.error());
    if (task.document().targets.size() < before.targets.size()) { // its drivers go too
        remove_target_at(before, static_cast<size_t>(*place));
        task.document() = std::move(before);
    }
    return {};
}

} // namespace

std::vector<Operation> setting_operations() {
    return {
        operation("set", "Set members of the scene file, as in layers.0.weight=0.5 or terrain.cells=64", set_members,
                  one_or_more(address_and_value()))
            .overriding(Overrides::SameAddresses),
        operation("add", "Add an entry to one of its lists, as in: add swings bone=leg axis=x", add_entry, word("LIST"),
                  one_or_more(address_and_value())),
        operation("remove", "Remove an entry of a list, as in layers.0; a target takes its drivers with it",
                  remove_entry, word("ADDRESS")),
    };
}

} // namespace rigscope::operations
