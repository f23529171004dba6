#pragma once

#include "document/schema/values.h"

// The kinds that are a name or an id in the document, and an index in the scene. An empty one is left out of the file.
// A member whose kind `may_be_lost` becomes an orphan by itself when it does not resolve; any other takes its record
// with it.
namespace rigscope::schema {

class BoneReference {
public:
    constexpr explicit BoneReference(Need need) : need_(need) {}

    bool may_be_lost() const { return need_ == Need::Optional; }
    static void read(const Json& json, BonePath& path, Reading& reading);
    static Json write(const BonePath& path, const Writing&) { return path.text.empty() ? Json() : Json(path.text); }
    void check(const BonePath& path, Checking& checking) const;
    static bool link(const BonePath& path, int& bone, const Linking& linking);
    static void unlink(int bone, BonePath& path, const Unlinking& unlinking) { path = unlinking.names.bone(bone); }
    static void visit(BonePath& path, const ReferenceVisitor& visitor) { visitor.bone(path); }

private:
    Need need_;
};

struct MorphReference {
    static void read(const Json& json, MorphName& name, Reading& reading) { name = {text_in(json, reading)}; }
    static Json write(const MorphName& name, const Writing&) { return name.text; }
    static void check(const MorphName&, Checking&) {}
    static bool link(const MorphName& name, int& morph, const Linking& linking);
    static void unlink(int morph, MorphName& name, const Unlinking& unlinking) { name = unlinking.names.morph(morph); }
    static void visit(MorphName&, const ReferenceVisitor&) {}
};

/// A file holds only a clip's name in the list, so a document is given those names before it is written.
class ClipReference {
public:
    explicit ClipReference(Need need) : need_(need) {}

    bool may_be_lost() const { return need_ == Need::Optional; }
    static void read(const Json& json, ClipName& name, Reading& reading);
    static Json write(const ClipName& name, const Writing& writing);
    void check(const ClipName& name, Checking& checking) const;
    static bool link(const ClipName& name, int& clip, const Linking& linking);
    static void unlink(int clip, ClipName& name, const Unlinking& unlinking) {
        name = unlinking.names.saved(unlinking.names.clip(clip));
    }
    static void visit(ClipName& name, const ReferenceVisitor& visitor);

private:
    Need need_;
};

class TargetReference {
public:
    explicit TargetReference(Need need) : need_(need) {}

    static void read(const Json& json, TargetId& id, Reading& reading);
    static Json write(TargetId id, const Writing& writing);
    void check(TargetId id, Checking& checking) const;
    static bool link(TargetId id, int& target, const Linking& linking);
    static void unlink(int target, TargetId& id, const Unlinking& unlinking) {
        id = unlinking.cast.ids.targets[target];
    }
    static void visit(TargetId& id, const ReferenceVisitor& visitor) { visitor.target(id); }

private:
    Need need_;
};

struct InstanceReference : Plain {
    static void read(const Json& json, InstanceId& id, Reading& reading);
    static Json write(InstanceId id, const Writing& writing);
    static void check(InstanceId id, Checking& checking);
};

/// An object with an `instance` and a `bone`.
class BoneOfInstanceReference {
public:
    /// `stand_in` is the bone to use while none is named, or the named one is gone.
    explicit BoneOfInstanceReference(int stand_in) : stand_in_(stand_in) {}

    static bool may_be_lost() { return true; }
    static void read(const Json& json, BoneOfInstance& reference, Reading& reading);
    static Json write(const BoneOfInstance& reference, const Writing& writing);
    static void check(const BoneOfInstance& reference, Checking& checking);
    bool link(const BoneOfInstance& reference, BoneRef& live, const Linking& linking) const;
    static void unlink(const BoneRef& live, BoneOfInstance& reference, const Unlinking& unlinking);
    static void visit(BoneOfInstance& reference, const ReferenceVisitor& visitor) {
        visitor.bone_of_instance(reference);
    }

private:
    int stand_in_;
};

/// A list of paths. Those that are gone become orphans, and the others count all the same.
struct BoneSet {
    static void read(const Json& json, std::set<BonePath>& paths, Reading& reading);
    static Json write(const std::set<BonePath>& paths, const Writing&);
    static void check(const std::set<BonePath>&, Checking&) {}
    static bool link(const std::set<BonePath>& paths, std::set<int>& bones, const Linking& linking);
    static void unlink(const std::set<int>& bones, std::set<BonePath>& paths, const Unlinking& unlinking);
    static void visit(std::set<BonePath>& paths, const ReferenceVisitor& visitor);
};

/// Keeps a value under the name of the member being linked.
void keep_orphan(const Json& json, const Linking& linking);
/// Those of the member being unlinked.
std::vector<Json> orphans_of(const Unlinking& unlinking);
/// Adds to the report. It returns false, as a failed link does.
bool report_lost(std::string_view name, const Linking& linking);

} // namespace rigscope::schema
