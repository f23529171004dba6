#include "document/applied_fixes.h"

#include "base/files.h"
#include "base/text.h"
#include "fixes/refresh.h"
#include "fixes/texture.h"
#include "scene/lookup.h"

#include <algorithm>
#include <numeric>

namespace rigscope {

Descent::Descent(std::vector<std::string> their_names) : names(std::move(their_names)), now(names.size()) {
    std::iota(now.begin(), now.end(), 0);
}

int Descent::find(const std::string& key) const {
    const int place = index_with_key(names, key);
    return place == none ? none : now[place];
}

int Descent::before(int index) const {
    return static_cast<int>(std::ranges::find(now, index) - now.begin());
}

std::string Descent::key_of(int index) const {
    return key_of_index(names, before(index));
}

void Descent::keep(const std::vector<bool>& stays) {
    const std::vector<int> places = places_of_staying(stays);
    for (int& index : now)
        index = index == none ? none : places[index];
}

const Model& unfixed_model(const Instance& instance) {
    return instance.fixes ? *instance.fixes->model : *instance.model;
}

const ClipLibrary& unfixed_library(const Instance& instance) {
    return instance.fixes ? *instance.fixes->library : *instance.library;
}

const std::string& first_name_of(const Instance& instance, int bone) {
    return instance.fixes ? instance.fixes->bones.names[instance.fixes->bones.before(bone)]
                          : instance.model->bones[bone].name;
}

std::string described(const Fix& fix) {
    const std::string subject = printable(fix.subject);
    const std::string bone = subject.substr(subject.rfind('/') + 1);
    const std::string name = printable(fix.name);
    switch (fix.kind) {
    case FixKind::Turn: return std::format("Turn top {} and front {} upright", name_of(fix.up), name_of(fix.front));
    case FixKind::Scale: return std::format("Scale by {:g}", fix.amount);
    case FixKind::Height: return std::format("Make it {:g} m tall", fix.amount);
    case FixKind::Meters: return "Use metres as units";
    case FixKind::Stand: return "Stand it on the origin";
    case FixKind::RenameBone: return std::format("Rename the bone '{}' to '{}'", bone, name);
    case FixKind::RenameBones: return std::format("Rename the bones '{}' to '{}'", subject, name);
    case FixKind::NumberTwins: return "Number bones of one name";
    case FixKind::RenameClip: return std::format("Rename the clip '{}' to '{}'", subject, name);
    case FixKind::RenameClips: return std::format("Rename the clips '{}' to '{}'", subject, name);
    case FixKind::RemoveMesh: return std::format("Remove the mesh '{}'", subject);
    case FixKind::RemoveClip: return std::format("Remove the clip '{}'", subject);
    case FixKind::RemoveBone: return std::format("Remove the bone '{}'", bone);
    case FixKind::RemoveUnusedBones: return "Remove unused bones";
    case FixKind::FourWeights: return "Keep four weights";
    case FixKind::Pivot: return std::format("Move the pivot of '{}'", bone);
    case FixKind::Socket: return std::format("Add the socket '{}' to '{}'", name, bone);
    case FixKind::Texture: break;
    }
    return std::format("Give '{}' the {} map {}", subject, map_names.at(static_cast<size_t>(fix.map)),
                       shown(fix.file.filename()));
}

} // namespace rigscope
