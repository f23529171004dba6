#include "document/resolve.h"

#include "base/text.h"
#include "document/applied_fixes.h"
#include "document/humanoid_of.h"
#include "document/members.h"
#include "errors/assert.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace rigscope {
namespace {

/// Each once, and not so many that they hide the rest.
std::string listed(const std::set<std::string>& items, size_t most) {
    return std::format("{}{}", join(items | std::views::take(most), ", "),
                       items.size() > most ? std::format(" and {} more", items.size() - most) : "");
}

void note_idle_fixes(const Prototype& prototype, std::vector<std::string>& notes) {
    if (!prototype.instance)
        return;
    for (const Warning& warning : prototype.instance->library->warnings) {
        if (warning.code == fix_left_out)
            notes.push_back(warning.message);
    }
}

} // namespace

void Resolver::resolve(const Document& document, const View& view, Assets& assets) {
    resolve_instances(document, assets);
    resolve_the_rest(document, view, assets);
    assets.drop_unused();
}

void Resolver::resolve_instances(const Document& document, Assets& assets) {
    std::vector<Resolved> resolved;
    schema::Cast cast;
    std::vector<SharedPrototype> prototypes;
    SharedPrototype prototype;
    missing_.clear();
    for (int i = 0; i < std::ssize(document.instances); ++i) {
        const Shared<InstanceEntry>& entry = document.instances[i];
        if (!prototype || prototype->files != entry->files) { // copies stand together
            prototype = assets.prototype(entry->files);
            if (std::ranges::count(prototypes, prototype) == 0)
                prototypes.push_back(prototype);
        }
        if (!prototype->instance) {
            missing_.push_back(i);
            continue;
        }
        resolved.push_back({entry, prototype});
        cast.ids.instances.push_back(entry->id);
        cast.names.push_back(&*prototype->names);
    }
    for (const Target& target : document.targets)
        cast.ids.targets.push_back(target.id);

    // Instances hold each other's indices and the targets', so a change of cast touches them all.
    const bool same_cast = cast_ && *cast_ == cast;
    scene_.instances.resize(resolved.size());
    for (size_t i = 0; i < resolved.size(); ++i) {
        if (same_cast && resolved[i].entry.shares_with(resolved_[i].entry)) {
            resolved[i].report = resolved_[i].report;
            continue;
        }
        Instance& instance = scene_.instances[i] = *resolved[i].prototype->instance;
        instance.id = resolved[i].entry->id;
        schema::LinkReport report;
        const bool whole = schema::instance_record().link(*resolved[i].entry, instance.setup,
                                                          schema::Linking{cast, *cast.names[i], report});
        RIGSCOPE_ASSERT(whole);
        instance.library = reviser_.revised(*instance.model, instance.library, instance.setup.revisions,
                                            [&] { return humanoid_of(instance); });
        resolved[i].report = std::make_shared<const schema::LinkReport>(std::move(report));
    }
    resolved_ = std::move(resolved);
    prototypes_ = std::move(prototypes);
    cast_ = std::make_shared<const schema::Cast>(std::move(cast));
}

void Resolver::resolve_the_rest(const Document& document, const View& view, Assets& assets) {
    schema::LinkReport report;
    if (scene_.instances.empty()) {
        scene_ = {.display = view.display};
        view_report_ = std::make_shared<const schema::LinkReport>();
        return;
    }
    Work work{document, view};
    scene_.active = cast_->ids.instances.index_of(view.active);
    if (scene_.active == none) { // its model is missing
        scene_.active = 0;
        work.view.selected_bone = {};
    }
    schema::work_record().link(work, scene_, schema::Linking{*cast_, names(scene_.active), report});
    view_report_ = std::make_shared<const schema::LinkReport>(std::move(report));

    scene_.targets = document.targets;
    scene_.clock = view.clock;
    scene_.camera_is_set = view.camera_is_set;
    scene_.camera.up = document.world ? document.world->up : scene_.instances[0].model->source.up;
    scene_.kept_meters_per_unit = document.world ? std::optional(document.world->meters_per_unit) : std::nullopt;
    scene_.terrain = document.terrain ? assets.terrain(*document.terrain, scene_.camera.up) : nullptr;

    const Result<SharedLightImage> environment =
        view.environment.empty() ? nullptr : assets.environment(view.environment);
    scene_.environment = environment.value_or(nullptr);
    environment_problem_ = environment ? std::nullopt : std::optional(environment.error());
}

std::span<const VehicleControl> Resolver::vehicle_controls(int instance) const {
    const Prototype& prototype = *resolved_[instance].prototype;
    if (!prototype.vehicle_controls)
        prototype.vehicle_controls = rigscope::vehicle_controls(*prototype.instance->model);
    return *prototype.vehicle_controls;
}

size_t Resolver::place_in_document(int instance, std::string_view list, size_t place_in_scene) const {
    size_t place = place_in_scene;
    for (const auto& [member, left_out] : resolved_[instance].report->left_out) { // in rising order
        if (member == list && left_out <= place)
            ++place;
    }
    return place;
}

std::vector<Error> Resolver::problems() const {
    std::vector<Error> problems;
    for (const SharedPrototype& prototype : prototypes_) {
        for (const Error& problem : prototype->problems) {
            if (std::ranges::count(problems, problem.message, &Error::message) == 0)
                problems.push_back(problem);
        }
    }
    return problems;
}

std::vector<std::string> Resolver::notes() const {
    std::set<std::string> lost;
    std::set<std::string> moved;
    const auto gather = [&](const schema::LinkReport& report) {
        lost.insert(report.lost.begin(), report.lost.end());
        moved.insert(report.moved.begin(), report.moved.end());
    };
    for (const Resolved& instance : resolved_)
        gather(*instance.report);
    for (const Instance& instance : scene_.instances) {
        if (!instance.setup.variant.empty() && variant_of(instance) == none)
            lost.insert(std::format("'{}' (variant)", instance.setup.variant));
    }
    if (view_report_)
        gather(*view_report_);

    std::vector<std::string> notes = scene_.terrain ? scene_.terrain->problems() : std::vector<std::string>();
    if (!scene_.environment_file.empty() && environment_problem_)
        notes.push_back("the studio lights the scene, in place of " + environment_problem_->message);
    for (const SharedPrototype& prototype : prototypes_)
        note_idle_fixes(*prototype, notes);
    if (!lost.empty())
        notes.push_back("the model no longer has " + listed(lost, 100));
    if (!moved.empty())
        notes.push_back("bones were found by their names: " + listed(moved, 3));
    return notes;
}

Scene resolve(const Document& document, const View& view, Assets& assets) {
    Resolver resolver;
    resolver.resolve(document, view, assets);
    return std::move(resolver.scene());
}

} // namespace rigscope
