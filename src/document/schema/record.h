#pragma once

#include "base/text.h"
#include "document/schema/reference_kinds.h"

namespace rigscope::schema {

/// What an orphan held. Nothing if it no longer makes sense, as when its target has been deleted since.
template <typename Stored, typename Kind>
std::optional<Stored> revived(const Json& orphan, const Kind& kind, const Ids& ids) {
    const auto forget_if_gone = [&](TargetId& id) { id = ids.targets.index_of(id) == none ? TargetId{} : id; };
    try {
        Stored stored{};
        Reading reading{.folders = {""}};
        kind.read(orphan, stored, reading);
        kind.visit(stored, {.target = forget_if_gone});
        Checking checking{ids};
        kind.check(stored, checking);
        return stored;
    } catch (const Refusal&) {
        return std::nullopt;
    }
}

/// Reaches a member of a member.
template <typename Outer, typename Inner>
auto through(Outer outer, Inner inner) {
    return [=](auto& whole) -> auto& { return std::invoke(inner, std::invoke(outer, whole)); };
}

/// For a JSON object whose members belong to the struct around it.
inline constexpr auto itself = [](auto& whole) -> auto& { return whole; };

/// The kind of a struct: `Stored` in the document, and `Live` in the scene. A member that a file lacks keeps its value.
template <typename Stored, typename Live = Stored>
class Record {
public:
    /// `stored` and `live` are pointers to members, or give references as those do.
    template <typename GetStored, typename GetLive, typename Kind>
    Record& add(std::string_view name, GetStored stored, GetLive live, Kind kind) {
        members_.emplace_back(name, std::make_shared<Linked<GetStored, GetLive, Kind>>(stored, live, std::move(kind)));
        return *this;
    }

    /// For a struct that the document and the scene share, which is copied whole, or a member that the scene lacks.
    template <typename Get, typename Kind>
    Record& add(std::string_view name, Get get, Kind kind) {
        members_.emplace_back(name, std::make_shared<Saved<Get, Kind>>(get, std::move(kind)));
        return *this;
    }

    /// What does not resolve, and can be done without, is kept there. Without this the record fails as a whole.
    template <typename Get>
    Record& keep_orphans_in(Get orphans) {
        orphans_ = orphans;
        kept_orphans_ = orphans;
        return *this;
    }
    /// Puts a value that was just read or typed into its usual form.
    Record& after_reading(std::function<void(Stored&)> tidy) {
        tidy_ = std::move(tidy);
        return *this;
    }
    /// For what concerns several members.
    Record& with_rule(std::function<void(const Stored&, Place&)> rule) {
        rule_ = std::move(rule);
        return *this;
    }
    Record& written_if(std::function<bool(const Stored&)> condition) {
        is_written_ = std::move(condition);
        return *this;
    }

    std::vector<std::string> names() const {
        std::vector<std::string> names;
        names.reserve(members_.size());
        for (const auto& member : members_)
            names.emplace_back(member.first);
        return names;
    }

    void read(const Json& json, Stored& stored, Reading& reading) const {
        if (!json.is_object())
            reading.place.refuse(reading.typing != nullptr ? "has several members; name one" : "must be an object");
        for (const auto& item : json.items()) {
            const auto member = std::ranges::find(members_, item.key(), &Named::first);
            if (member == members_.end())
                meet_unknown(item.key(), reading);
            else if (!item.value().is_null())
                reading.place.within(item.key(), [&] { member->second->read(item.value(), stored, reading); });
        }
        if (tidy_)
            tidy_(stored);
    }

    Json write(const Stored& stored, const Writing& writing) const {
        if (is_written_ && !is_written_(stored))
            return {};
        Json json = Json::object();
        for (const auto& [name, member] : members_) {
            if (Json value = member->write(stored, writing); !value.is_null())
                json[std::string(name)] = std::move(value);
        }
        return json;
    }

    void check(const Stored& stored, Checking& checking) const {
        for (const Named& member : members_)
            checking.place.within(member.first, [&] { member.second->check(stored, checking); });
        if (rule_)
            rule_(stored, checking.place);
    }

    bool link(const Stored& stored, Live& live, Linking linking) const {
        if constexpr (std::is_same_v<Stored, Live>)
            live = stored;
        const bool is_outermost = linking.depth++ == 0;
        if (orphans_) {
            linking.orphans = &orphans_(live);
            linking.orphans->clear();
        }
        bool whole = true;
        for (const auto& [name, member] : members_) {
            linking.member = orphans_ ? name : linking.member;
            linking.outermost_member = is_outermost ? name : linking.outermost_member;
            if (member->link(stored, live, linking))
                continue;
            if (orphans_ && member->can_be_orphan())
                keep_orphan(member->write(stored, {.names = &linking.names}), linking);
            else
                whole = false;
        }
        return whole;
    }

    void unlink(const Live& live, Stored& stored, Unlinking unlinking) const {
        if constexpr (std::is_same_v<Stored, Live>)
            stored = live;
        unlinking.orphans = orphans_ ? &kept_orphans_(live) : nullptr;
        for (const auto& [name, member] : members_) {
            unlinking.member = name;
            member->unlink(live, stored, unlinking);
        }
    }

    void visit(Stored& stored, const ReferenceVisitor& visitor) const {
        for (const Named& member : members_)
            member.second->visit(stored, visitor);
    }

private:
    struct Member {
        virtual ~Member() = default;
        virtual void read(const Json& json, Stored& stored, Reading& reading) const = 0;
        virtual Json write(const Stored& stored, const Writing& writing) const = 0;
        virtual void check(const Stored& stored, Checking& checking) const = 0;
        virtual void visit(Stored& stored, const ReferenceVisitor& visitor) const = 0;
        virtual bool link(const Stored&, Live&, const Linking&) const { return true; }
        virtual void unlink(const Live&, Stored&, const Unlinking&) const {}
        virtual bool can_be_orphan() const { return false; }
    };

    template <typename Get, typename Kind>
    struct Saved : Member {
        Saved(Get getter, Kind its_kind) : get(getter), kind(std::move(its_kind)) {}

        void read(const Json& json, Stored& stored, Reading& reading) const override {
            kind.read(json, std::invoke(get, stored), reading);
        }
        Json write(const Stored& stored, const Writing& writing) const override {
            return kind.write(std::invoke(get, stored), writing);
        }
        void check(const Stored& stored, Checking& checking) const override {
            kind.check(std::invoke(get, stored), checking);
        }
        void visit(Stored& stored, const ReferenceVisitor& visitor) const override {
            kind.visit(std::invoke(get, stored), visitor);
        }

        Get get;
        Kind kind;
    };

    template <typename Get, typename GetLive, typename Kind>
    struct Linked : Saved<Get, Kind> {
        using Value = std::remove_cvref_t<std::invoke_result_t<Get, Stored&>>;
        using LiveValue = std::remove_cvref_t<std::invoke_result_t<GetLive, Live&>>;
        static constexpr bool is_reference = requires(const Kind& any) { any.may_be_lost(); };

        Linked(Get getter, GetLive live_getter, Kind its_kind)
            : Saved<Get, Kind>(getter, std::move(its_kind)), get_live(live_getter) {}

        bool can_be_orphan() const override {
            if constexpr (is_reference)
                return this->kind.may_be_lost();
            else
                return false;
        }

        bool link(const Stored& stored, Live& live, const Linking& linking) const override {
            return this->kind.link(std::invoke(this->get, stored), std::invoke(get_live, live), linking);
        }

        void unlink(const Live& live, Stored& stored, const Unlinking& unlinking) const override {
            this->kind.unlink(std::invoke(get_live, live), std::invoke(this->get, stored), unlinking);
            if constexpr (is_reference) {
                for (const Json& orphan : orphans_of(unlinking))
                    restore(orphan, std::invoke(get_live, live), std::invoke(this->get, stored), unlinking);
            }
        }

        /// An orphan counts only while the scene still holds what stood in for it. Otherwise it has been replaced.
        void restore(const Json& orphan, const LiveValue& live, Value& value, const Unlinking& unlinking) const {
            const std::optional<Value> former = revived<Value>(orphan, this->kind, unlinking.cast.ids);
            if (!former)
                return;
            LinkReport ignored;
            LiveValue stand_in = live;
            this->kind.link(*former, stand_in, Linking{unlinking.cast, unlinking.names, ignored});
            if (stand_in == live)
                value = *former;
        }

        GetLive get_live;
    };

    using Named = std::pair<std::string_view, std::shared_ptr<const Member>>;

    void meet_unknown(const std::string& name, Reading& reading) const {
        if (reading.typing == nullptr)
            return reading.unknown_members.push_back(reading.place.beside(name));
        throw Refusal(std::format("there is no setting '{}'; the nearest: '{}'", reading.place.beside(name),
                                  reading.place.beside(nearest_names(name, names(), 1)[0])));
    }

    std::vector<Named> members_;
    std::function<Orphans&(Live&)> orphans_;
    std::function<const Orphans&(const Live&)> kept_orphans_;
    std::function<void(Stored&)> tidy_;
    std::function<void(const Stored&, Place&)> rule_;
    std::function<bool(const Stored&)> is_written_;
};

} // namespace rigscope::schema
