#include "document/assign.h"

#include "base/files.h"
#include "base/text.h"
#include "document/members.h"

#include <algorithm>
#include <format>

namespace rigscope {
namespace {

using schema::Json;

/// "a.b=1" becomes {"a": {"b": "1"}}, which a record reads over what it holds.
void add_change(Json& changes, const Assignment& assignment) {
    Json* member = &changes;
    for (const std::string_view part : split(assignment.address, ".")) {
        if (!member->is_object())
            *member = Json::object();
        member = &(*member)[to_lower(part)];
    }
    *member = assignment.value ? Json(*assignment.value) : Json();
}

template <typename Read>
Result<> type_in(const Document& document, const AssignmentScope& scope, const Read& read) {
    const schema::Ids ids(document);
    const schema::Typing typing{ids, scope.names};
    schema::Reading reading{.folders = {scope.folder}, .typing = &typing};
    try {
        read(reading);
    } catch (const schema::Refusal& refusal) {
        return fail("{}", printable(refusal.what()));
    }
    return {};
}

} // namespace

Result<Assignment> parse_assignment(std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos || split(text.substr(0, equals), ".").empty())
        return fail("'{}': write ADDRESS=VALUE, as in layers.0.weight=0.5", printable(text));
    return Assignment{std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
}

Result<std::vector<Assignment>> assign(Work& work, std::span<const Assignment> assignments,
                                       const AssignmentScope& scope) {
    const std::vector<std::string> of_instance = schema::instance_record().names();
    std::vector<std::string> settings = schema::work_record().names();
    std::erase(settings, "instances"); // one is chosen first, so that its bones can be looked up
    std::erase(settings, "active_instance");
    settings.insert(settings.end(), of_instance.begin(), of_instance.end());

    Json instance_changes;
    Json scene_changes;
    for (const Assignment& assignment : assignments) {
        const std::string first = to_lower(assignment.address.substr(0, assignment.address.find('.')));
        if (std::ranges::count(settings, first) == 0)
            return fail("there is no setting '{}'; the nearest: '{}'", printable(first),
                        nearest_names(first, settings, 1)[0]);
        add_change(std::ranges::count(of_instance, first) > 0 ? instance_changes : scene_changes, assignment);
    }
    std::vector<Assignment> plain(assignments.begin(), assignments.end());
    const Result<> typed = type_in(work.document, scope, [&](schema::Reading& reading) {
        if (!instance_changes.is_null())
            schema::instance_record().read(
                instance_changes, work.document.instances[work.document.index_of(scope.instance)].edit(), reading);
        if (!scene_changes.is_null())
            schema::work_record().read(scene_changes, work, reading);
        for (Assignment& assignment : plain) {
            assignment.address = to_lower(join(split(assignment.address, "."), "."));
            if (const auto path = reading.typed_paths.find(assignment.address); path != reading.typed_paths.end())
                assignment.value = path_to_text(path->second);
        }
    });
    return typed.transform([&] { return std::move(plain); });
}

Result<> assign(BoneEdit& edit, std::span<const Assignment> assignments, const AssignmentScope& scope) {
    Json changes = Json::object();
    for (const Assignment& assignment : assignments)
        add_change(changes, assignment);
    return type_in({}, scope, [&](schema::Reading& reading) { schema::edit_record().read(changes, edit, reading); });
}

std::vector<std::string> assignments_for(const Display& display) {
    Work work;
    const Json usual = schema::work_record().write(work, {})["display"];
    work.view.display = display;
    const Json wanted = schema::work_record().write(work, {})["display"];
    std::vector<std::string> assignments;
    for (const auto& item : wanted.items()) {
        if (item.value() != usual[item.key()])
            assignments.push_back(
                std::format("display.{}={}", item.key(),
                            item.value().is_string() ? item.value().get<std::string>() : item.value().dump()));
    }
    return assignments;
}

} // namespace rigscope
