#include "document/schema/reference_kinds.h"

#include "base/text.h"
#include "scene/arrange.h"

#include <algorithm>

namespace rigscope::schema {
namespace {

int found_or_refused(const Result<int>& index, const Reading& reading) {
    if (!index)
        reading.place.refuse(": " + index.error().message);
    return *index;
}

void require(bool is_there, Need need, const Checking& checking) {
    if (!is_there && need == Need::Required)
        checking.place.refuse("is missing");
}

/// Files and users both count places from 0. In a file just read, an id is its place.
template <typename Id>
Id id_in(const Json& json, Reading& reading, IdList<Id> Ids::* list) {
    if (reading.typing != nullptr && json.is_string() && json.get_ref<const std::string&>().empty())
        return {};
    int place = 0;
    Number(0, reading.typing != nullptr ? (reading.typing->ids.*list).size() - 1 : highest_id)
        .read(json, place, reading);
    return reading.typing != nullptr ? (reading.typing->ids.*list)[place] : Id{place};
}

template <typename Id>
Json place_of(Id id, const Writing& writing, IdList<Id> Ids::* list) {
    const int place = writing.ids != nullptr ? (writing.ids->*list).index_of(id) : id.number;
    return place == none ? Json() : Json(place);
}

template <typename Id>
void check_listed(Id id, const IdList<Id>& list, const Place& place) {
    if (list.index_of(id) == none)
        place.refuse(std::format("must be a number from 0 to {}", list.size() - 1));
}

bool link_bone(const BonePath& path, int& bone, const Names& names, const Linking& linking) {
    bone = names.find(path);
    if (names.has_moved(path))
        linking.report.moved.push_back(printable(std::format("'{}' is now '{}'", path.text, names.bone(bone).text)));
    return bone != none || path.text.empty() || report_lost(path.text, linking);
}

} // namespace

void keep_orphan(const Json& json, const Linking& linking) {
    linking.orphans->emplace(linking.member, json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::vector<Json> orphans_of(const Unlinking& unlinking) {
    std::vector<Json> found;
    if (unlinking.orphans == nullptr)
        return found;
    const auto [first, last] = unlinking.orphans->equal_range(std::string(unlinking.member));
    std::for_each(first, last, [&](const auto& orphan) { found.push_back(Json::parse(orphan.second, {}, false)); });
    return found;
}

bool report_lost(std::string_view name, const Linking& linking) {
    std::string member(linking.outermost_member);
    std::ranges::replace(member, '_', ' ');
    linking.report.lost.push_back(std::format("'{}' ({})", printable(name), member));
    return false;
}

void BoneReference::read(const Json& json, BonePath& path, Reading& reading) {
    path = {text_in(json, reading)};
    if (reading.typing != nullptr && !path.text.empty())
        path = reading.typing->names.bone(found_or_refused(reading.typing->names.typed_bone(path.text), reading));
}

void BoneReference::check(const BonePath& path, Checking& checking) const {
    require(!path.text.empty(), need_, checking);
}

bool BoneReference::link(const BonePath& path, int& bone, const Linking& linking) {
    return link_bone(path, bone, linking.names, linking);
}

bool MorphReference::link(const MorphName& name, int& morph, const Linking& linking) {
    morph = linking.names.find(name);
    return morph != none || report_lost(name.text, linking);
}

void ClipReference::read(const Json& json, ClipName& name, Reading& reading) {
    name = {text_in(json, reading)};
    if (reading.typing != nullptr && !name.text.empty())
        name = reading.typing->names.clip(found_or_refused(reading.typing->names.typed_clip(name.text), reading));
}

Json ClipReference::write(const ClipName& name, const Writing& writing) {
    if (name.text.empty())
        return {};
    return writing.names != nullptr ? writing.names->saved(name).text : name.text;
}

void ClipReference::check(const ClipName& name, Checking& checking) const {
    require(!name.text.empty(), need_, checking);
}

bool ClipReference::link(const ClipName& name, int& clip, const Linking& linking) {
    clip = linking.names.find(name);
    return clip != none || name.text.empty() || report_lost(name.text, linking);
}

void ClipReference::visit(ClipName& name, const ReferenceVisitor& visitor) {
    visitor.file(name.file);
    visitor.clip(name);
}

void TargetReference::read(const Json& json, TargetId& id, Reading& reading) {
    id = id_in(json, reading, &Ids::targets);
}

Json TargetReference::write(TargetId id, const Writing& writing) {
    return place_of(id, writing, &Ids::targets);
}

void TargetReference::check(TargetId id, Checking& checking) const {
    require(static_cast<bool>(id), need_, checking);
    if (id && checking.ids.targets.size() == 0)
        checking.place.refuse("needs an entry in the scene's targets");
    if (id)
        check_listed(id, checking.ids.targets, checking.place);
}

bool TargetReference::link(TargetId id, int& target, const Linking& linking) {
    target = linking.cast.ids.targets.index_of(id);
    return true;
}

void InstanceReference::read(const Json& json, InstanceId& id, Reading& reading) {
    id = id_in(json, reading, &Ids::instances);
}

Json InstanceReference::write(InstanceId id, const Writing& writing) {
    return place_of(id, writing, &Ids::instances);
}

void InstanceReference::check(InstanceId id, Checking& checking) {
    check_listed(id, checking.ids.instances, checking.place);
}

void BoneOfInstanceReference::read(const Json& json, BoneOfInstance& reference, Reading& reading) {
    if (reading.typing != nullptr)
        reading.place.refuse("is changed by an operation of its own: attach, or follow");
    if (!json.is_object())
        reading.place.refuse("must be an object");
    reference = {InstanceId{0}};
    for (const auto& item : json.items()) {
        reading.place.within(item.key(), [&] {
            if (item.key() == "instance" && !item.value().is_null())
                InstanceReference::read(item.value(), reference.instance, reading);
            else if (item.key() == "bone" && !item.value().is_null())
                BoneReference::read(item.value(), reference.bone, reading);
        });
        if (item.key() != "instance" && item.key() != "bone")
            reading.unknown_members.push_back(reading.place.beside(item.key()));
    }
}

Json BoneOfInstanceReference::write(const BoneOfInstance& reference, const Writing& writing) {
    const Json instance = InstanceReference::write(reference.instance, writing);
    if (instance.is_null())
        return {};
    Json json{{"instance", instance}};
    if (!reference.bone.text.empty())
        json["bone"] = reference.bone.text;
    return json;
}

void BoneOfInstanceReference::check(const BoneOfInstance& reference, Checking& checking) {
    if (reference.instance)
        checking.place.within("instance", [&] { InstanceReference::check(reference.instance, checking); });
}

bool BoneOfInstanceReference::link(const BoneOfInstance& reference, BoneRef& live, const Linking& linking) const {
    live = {linking.cast.ids.instances.index_of(reference.instance)};
    if (live.instance == none)
        return !reference.instance;
    const bool found = link_bone(reference.bone, live.bone, *linking.cast.names[live.instance], linking);
    if (live.bone == none)
        live.bone = stand_in_;
    return found;
}

void BoneOfInstanceReference::unlink(const BoneRef& live, BoneOfInstance& reference, const Unlinking& unlinking) {
    reference = {unlinking.cast.ids.instances[live.instance]};
    if (reference.instance)
        reference.bone = unlinking.cast.names[live.instance]->bone(live.bone);
}

void BoneSet::read(const Json& json, std::set<BonePath>& paths, Reading& reading) {
    if (reading.typing != nullptr)
        reading.place.refuse("is changed by an operation of its own: hide, or mask");
    for (const Json& item : json) {
        if (!item.is_string())
            reading.place.refuse("must be a list of bones");
        paths.insert({item.get<std::string>()});
    }
    paths.erase(BonePath{});
}

Json BoneSet::write(const std::set<BonePath>& paths, const Writing&) {
    Json json;
    for (const BonePath& path : paths)
        json.push_back(path.text);
    return json;
}

bool BoneSet::link(const std::set<BonePath>& paths, std::set<int>& bones, const Linking& linking) {
    bones.clear();
    for (const BonePath& path : paths) {
        if (int bone = none; BoneReference::link(path, bone, linking))
            bones.insert(bone);
        else
            keep_orphan(path.text, linking);
    }
    return true;
}

void BoneSet::unlink(const std::set<int>& bones, std::set<BonePath>& paths, const Unlinking& unlinking) {
    for (const int bone : bones)
        paths.insert(unlinking.names.bone(bone));
    for (const Json& orphan : orphans_of(unlinking)) {
        if (orphan.is_string())
            paths.insert({orphan.get<std::string>()});
    }
}

void BoneSet::visit(std::set<BonePath>& paths, const ReferenceVisitor& visitor) {
    for (BonePath path : std::exchange(paths, {})) {
        visitor.bone(path);
        paths.insert(std::move(path));
    }
}

} // namespace rigscope::schema
