#pragma once

#include "document/document.h"
#include "document/names.h"

#include <stdexcept>

// A record of the document is described once, as a list of members, each of some kind. From that description it is
// read, written, checked, turned into its twin in the Scene (linked) and back (unlinked). These are what each of those
// passes carries along.
namespace rigscope::schema {

/// A value that is not as it should be. It names the member and the cause.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Where in a document a pass has got to, such as "instances[0].scale".
class Place {
public:
    template <typename Visit>
    void within(std::string_view step, const Visit& visit) {
        const size_t length = text_.size();
        text_ = beside(step);
        visit();
        text_.resize(length);
    }

    const std::string& text() const { return text_; }
    std::string beside(std::string_view step) const {
        return std::format("{}{}{}", text_, text_.empty() || step.starts_with('[') ? "" : ".", step);
    }

    [[noreturn]] void refuse(std::string_view cause) const {
        throw Refusal(std::format("{}{}{}", text_, cause.starts_with(':') ? "" : " ", cause));
    }

private:
    std::string text_;
};

/// That can be written as a number, and read again.
inline constexpr int highest_id = 1'000'000'000;

/// Ids in the order of their list.
template <typename Id>
class IdList {
public:
    void push_back(Id id) {
        places_.emplace(id.number, size());
        ids_.push_back(id);
    }

    int size() const { return static_cast<int>(ids_.size()); }
    Id operator[](int index) const { return index == none ? Id{} : ids_.at(index); }
    int index_of(Id id) const {
        const auto found = places_.find(id.number);
        return found == places_.end() ? none : found->second;
    }

    bool operator==(const IdList& other) const { return ids_ == other.ids_; }

private:
    std::vector<Id> ids_;
    std::unordered_map<int, int> places_;
};

struct Ids {
    Ids() = default;
    explicit Ids(const Document& document) {
        for (const Shared<InstanceEntry>& entry : document.instances)
            instances.push_back(entry->id);
        for (const Target& target : document.targets)
            targets.push_back(target.id);
    }

    bool operator==(const Ids&) const = default;

    IdList<InstanceId> instances;
    IdList<TargetId> targets;
};

/// Present when the values are a user's words, not a file's: every value is text, lists are changed entry by entry,
/// and references are looked up at once.
struct Typing {
    const Ids& ids;
    const Names& names;
};

struct Reading {
    /// That paths are relative to. The first that holds the file counts, or else the first.
    std::vector<std::filesystem::path> folders;
    const Typing* typing = nullptr;
    Place place;
    std::vector<std::string> unknown_members;
    std::unordered_map<std::string, std::filesystem::path> paths; ///< those met so far, since copies repeat them
    std::map<std::string, std::filesystem::path> typed_paths;     ///< by their place
};

struct Writing {
    std::filesystem::path folder; ///< that paths are relative to; empty keeps them absolute
    const Ids* ids = nullptr;     ///< to write ids as places in their lists; null writes their numbers
    const Names* names = nullptr; ///< for an orphan, which `as_saved` has not seen
    int* version = nullptr;       ///< is raised to the oldest version of the format that has all that is written

    void needs_version(int needed) const {
        if (version != nullptr)
            *version = std::max(*version, needed);
    }
};

struct Checking {
    const Ids& ids;
    Place place;
};

/// Who is in a Scene, by the scene's own indices.
struct Cast {
    Ids ids;
    std::vector<const Names*> names;

    bool operator==(const Cast&) const = default;
};

/// What a pass of linking could not match exactly.
struct LinkReport {
    std::vector<std::string> lost;  ///< each as "'name' (member)"
    std::vector<std::string> moved; ///< each as "'old path' is now 'new path'"
    /// The entries of the outermost record's lists that were left out: the list's name, and the entry's place.
    std::vector<std::pair<std::string_view, size_t>> left_out;
};

struct Linking {
    const Cast& cast;
    const Names& names;
    LinkReport& report;
    Orphans* orphans = nullptr; ///< of the nearest record that keeps some
    std::string_view member;    ///< of that record
    std::string_view outermost_member;
    int depth = 0; ///< of records
};

struct Unlinking {
    const Cast& cast;
    const Names& names;
    const Orphans* orphans = nullptr;
    std::string_view member;
};

} // namespace rigscope::schema
