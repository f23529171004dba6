#pragma once

#include "document/schema/record.h"

// The kinds that hold other kinds. An empty one is left out of the file.
namespace rigscope::schema {

/// A std::optional. Where the scene's twin is not optional, it keeps its own value while the document has none.
template <typename Kind>
class Optional {
public:
    explicit Optional(Kind kind) : kind_(std::move(kind)) {}

    static bool may_be_lost() { return true; }
    template <typename T>
    void read(const Json& json, std::optional<T>& value, Reading& reading) const {
        kind_.read(json, value ? *value : value.emplace(), reading);
    }
    template <typename T>
    Json write(const std::optional<T>& value, const Writing& writing) const {
        return value ? kind_.write(*value, writing) : Json();
    }
    template <typename T>
    void check(const std::optional<T>& value, Checking& checking) const {
        if (value)
            kind_.check(*value, checking);
    }
    template <typename T, typename Live>
    bool link(const std::optional<T>& value, Live& live, const Linking& linking) const {
        if constexpr (std::is_same_v<Live, std::optional<T>>)
            return Plain().link(value, live, linking);
        else
            return !value || kind_.link(*value, live, linking);
    }
    template <typename T, typename Live>
    void unlink(const Live& live, std::optional<T>& value, const Unlinking& unlinking) const {
        if constexpr (std::is_same_v<Live, std::optional<T>>)
            value = live;
        else
            kind_.unlink(live, value.emplace(), unlinking);
    }
    template <typename T>
    void visit(std::optional<T>& value, const ReferenceVisitor& visitor) const {
        if (value)
            kind_.visit(*value, visitor);
    }

private:
    Kind kind_;
};

/// A Shared value.
template <typename Kind>
class Sharing {
public:
    explicit Sharing(Kind kind) : kind_(std::move(kind)) {}

    template <typename T>
    void read(const Json& json, Shared<T>& value, Reading& reading) const {
        kind_.read(json, value.edit(), reading);
    }
    template <typename T>
    Json write(const Shared<T>& value, const Writing& writing) const {
        return kind_.write(*value, writing);
    }
    template <typename T>
    void check(const Shared<T>& value, Checking& checking) const {
        kind_.check(*value, checking);
    }
    template <typename T>
    void visit(Shared<T>& value, const ReferenceVisitor& visitor) const {
        kind_.visit(value.edit(), visitor);
    }

private:
    Kind kind_;
};

/// What a typed change calls a new entry of a list.
inline constexpr std::string_view new_entry = "new";

template <typename Visit>
void for_each_entry(const Json& json, Reading& reading, const Visit& visit) {
    if (!json.is_array())
        reading.place.refuse("must be a list");
    for (size_t i = 0; i < json.size(); ++i)
        reading.place.within(std::format("[{}]", i), [&] { visit(json[i]); });
}

/// A std::vector of records. An entry that does not resolve is left out of the scene, and becomes an orphan.
template <typename Kind>
class List {
public:
    explicit List(Kind kind) : kind_(std::move(kind)) {}

    template <typename T>
    void read(const Json& json, std::vector<T>& items, Reading& reading) const {
        if (reading.typing != nullptr)
            return change_entries(json, items, reading);
        items.clear();
        for_each_entry(json, reading, [&](const Json& entry) { kind_.read(entry, items.emplace_back(), reading); });
    }

    template <typename T>
    Json write(const std::vector<T>& items, const Writing& writing) const {
        Json json;
        for (const T& item : items)
            json.push_back(kind_.write(item, writing));
        return json;
    }

    template <typename T>
    void check(const std::vector<T>& items, Checking& checking) const {
        for (size_t i = 0; i < items.size(); ++i)
            checking.place.within(std::format("[{}]", i), [&] { kind_.check(items[i], checking); });
    }

    template <typename T, typename Live>
    bool link(const std::vector<T>& items, std::vector<Live>& live, const Linking& linking) const {
        live.clear();
        for (size_t i = 0; i < items.size(); ++i) {
            if (kind_.link(items[i], live.emplace_back(), linking))
                continue;
            live.pop_back();
            Json orphan = kind_.write(items[i], {.names = &linking.names});
            orphan[place_member] = i;
            keep_orphan(orphan, linking);
            if (linking.depth == 1)
                linking.report.left_out.emplace_back(linking.member, i);
        }
        return true;
    }

    template <typename T, typename Live>
    void unlink(const std::vector<Live>& live, std::vector<T>& items, const Unlinking& unlinking) const {
        for (const Live& item : live)
            kind_.unlink(item, items.emplace_back(), unlinking);
        for (const Json& orphan : orphans_of(unlinking)) {
            if (std::optional<T> item = revived<T>(orphan, kind_, unlinking.cast.ids)) {
                const size_t place = std::min(orphan.value(place_member, items.size()), items.size());
                items.insert(items.begin() + static_cast<ptrdiff_t>(place), std::move(*item));
            }
        }
    }

    template <typename T>
    void visit(std::vector<T>& items, const ReferenceVisitor& visitor) const {
        for (T& item : items)
            kind_.visit(item, visitor);
    }

private:
    static constexpr const char* place_member = "place"; ///< of an orphan, in the document's list

    /// A typed change is an object: {"2": {...}} changes an entry, {"2": null} removes it, {"new": {...}} adds one.
    template <typename T>
    void change_entries(const Json& changes, std::vector<T>& items, Reading& reading) const {
        if (!changes.is_object())
            reading.place.refuse("is a list; name an entry by its number, from 0");
        for (const auto& change : changes.items()) {
            const bool adds = change.key() == new_entry && !change.value().is_null();
            if (adds)
                items.emplace_back();
            const auto count = static_cast<double>(items.size());
            const double place = adds ? count - 1 : parse_number(change.key()).value_or(-1);
            if (place < 0 || place >= count || place != std::floor(place))
                reading.place.refuse(std::format("has {}, and they count from 0: there is no '{}'",
                                                 counted(items.size(), "entry", "entries"), change.key()));
            const auto item = items.begin() + static_cast<ptrdiff_t>(place);
            if (change.value().is_null())
                items.erase(item);
            else
                reading.place.within(change.key(), [&] { kind_.read(change.value(), *item, reading); });
        }
    }

    Kind kind_;
};

/// A std::map, written as a list of records that each hold their id too. Of two entries with one id, the first counts.
template <typename IdKind, typename Value>
class Map {
public:
    Map(const char* id_name, IdKind id_kind, Record<Value> values)
        : id_name_(id_name), id_kind_(std::move(id_kind)), values_(std::move(values)) {}

    template <typename Id>
    void read(const Json& json, std::map<Id, Value>& map, Reading& reading) const {
        if (reading.typing != nullptr)
            reading.place.refuse("is changed by an operation of its own: edit, morph, limits, pair, or joint");
        for_each_entry(json, reading, [&](const Json& entry) { read_entry(entry, map, reading); });
    }

    template <typename Id>
    Json write(const std::map<Id, Value>& map, const Writing& writing) const {
        Json json;
        for (const auto& [id, value] : map)
            json.push_back(write_entry(id, value, writing));
        return json;
    }

    template <typename Id>
    void check(const std::map<Id, Value>& map, Checking& checking) const {
        size_t place = 0;
        for (const auto& entry : map) {
            checking.place.within(std::format("[{}]", place++), [&] {
                checking.place.within(id_name_, [&] { id_kind_.check(entry.first, checking); });
                values_.check(entry.second, checking);
            });
        }
    }

    /// A bone that has moved does not take the place of one that is named exactly, so those go last.
    template <typename Id>
    bool link(const std::map<Id, Value>& map, std::map<int, Value>& live, const Linking& linking) const {
        live.clear();
        for (const bool moved : {false, true}) {
            for (const auto& [id, value] : map) {
                if (has_moved(id, linking.names) != moved)
                    continue;
                int index = none;
                if (!id_kind_.link(id, index, linking) ||
                    !(live.emplace(index, value).second || report_lost(id.text, linking)))
                    keep_orphan(write_entry(id, value, {}), linking);
            }
        }
        return true;
    }

    template <typename Id>
    void unlink(const std::map<int, Value>& live, std::map<Id, Value>& map, const Unlinking& unlinking) const {
        for (const auto& [index, value] : live) {
            Id id;
            id_kind_.unlink(index, id, unlinking);
            map.emplace(id, value);
        }
        for (const Json& orphan : orphans_of(unlinking)) {
            if (auto entry = revived<std::map<Id, Value>>(Json::array({orphan}), *this, unlinking.cast.ids))
                map.merge(*entry);
        }
    }

    /// An entry keeps its id if the visitor gives it that of another.
    template <typename Id>
    void visit(std::map<Id, Value>& map, const ReferenceVisitor& visitor) const {
        for (const auto& [id, value] : std::map(map)) {
            Id changed = id;
            id_kind_.visit(changed, visitor);
            if (map.emplace(changed, value).second)
                map.erase(id);
        }
    }

private:
    static bool has_moved(const BonePath& path, const Names& names) { return names.has_moved(path); }
    static bool has_moved(const MorphName&, const Names&) { return false; }

    template <typename Id>
    void read_entry(Json entry, std::map<Id, Value>& map, Reading& reading) const {
        if (!entry.is_object())
            reading.place.refuse("must be an object");
        Id id{};
        if (!entry[id_name_].is_null())
            reading.place.within(id_name_, [&] { id_kind_.read(entry[id_name_], id, reading); });
        entry.erase(id_name_);
        Value value{};
        values_.read(entry, value, reading);
        map.emplace(std::move(id), std::move(value));
    }

    template <typename Id>
    Json write_entry(const Id& id, const Value& value, const Writing& writing) const {
        Json entry{{id_name_, id_kind_.write(id, writing)}};
        entry.update(values_.write(value, writing));
        return entry;
    }

    const char* id_name_;
    IdKind id_kind_;
    Record<Value> values_;
};

} // namespace rigscope::schema
