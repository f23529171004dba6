#include "document/validate.h"

#include "document/members.h"
#include "scene/arrange.h"

namespace rigscope {
namespace {

using schema::Refusal;

void check_ids(const Document& document, const schema::Ids& ids) {
    if (document.instances.empty() || document.instances.size() > most_instances)
        throw Refusal(std::format("it has {}, and a scene holds 1 to {}",
                                  counted(document.instances.size(), "instance"), most_instances));
    const auto are_distinct = [](const auto& list) {
        for (int i = 0; i < list.size(); ++i) {
            if (!list[i] || list.index_of(list[i]) != i)
                return false;
        }
        return true;
    };
    if (!are_distinct(ids.instances) || !are_distinct(ids.targets))
        throw Refusal("each instance and each target needs an id of its own");
}

void check_attachments(const Document& document, const schema::Ids& ids) {
    for (const Shared<InstanceEntry>& entry : document.instances) {
        int depth = 0;
        for (InstanceId above = entry->attachment.instance; above;
             above = document.instances[ids.instances.index_of(above)]->attachment.instance) {
            if (++depth > deepest_attachment)
                throw Refusal(
                    std::format("instances are attached in a cycle, or more than {} deep", deepest_attachment));
        }
    }
}

} // namespace

Result<> validate(const Document& document, const Document* known_valid) {
    const schema::Ids ids(document);
    const bool same_ids = known_valid != nullptr && schema::Ids(*known_valid) == ids;
    schema::Checking checking{ids};
    try {
        check_ids(document, ids);
        for (size_t i = 0; i < document.instances.size(); ++i) {
            if (!same_ids || !document.instances[i].shares_with(known_valid->instances[i]))
                checking.place.within(std::format("instances[{}]", i),
                                      [&] { schema::instance_record().check(*document.instances[i], checking); });
        }
        check_attachments(document, ids);

        Work rest{document, {.active = ids.instances[0]}};
        rest.document.instances.clear();
        schema::work_record().check(rest, checking);
        if (document.ground == GroundKind::Terrain && !document.terrain)
            throw Refusal("terrain is missing");
    } catch (const Refusal& refusal) {
        return fail("{}", printable(refusal.what()));
    }
    return {};
}

} // namespace rigscope
