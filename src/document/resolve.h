#pragma once

#include "document/assets.h"
#include "document/document.h"
#include "revise/revise.h"

namespace rigscope {

namespace schema {
struct Cast;
struct LinkReport;
} // namespace schema

/// Makes the Scene of a document. Called again, it does over only the instances that have changed.
class Resolver {
public:
    /// The document must be valid, or empty. An instance whose model is not in the assets is left out of the scene.
    void resolve(const Document& document, const View& view, Assets& assets);

    const Scene& scene() const { return scene_; }
    /// The clock and a following camera move between resolves.
    Scene& scene() { return scene_; }

    // An instance is counted as in the scene.
    const Names& names(int instance) const { return *resolved_[instance].prototype->names; }
    std::span<const VehicleControl> vehicle_controls(int instance) const;
    /// Where an entry of one of its lists ("layers") stands in the document's, which also has those left out.
    size_t place_in_document(int instance, std::string_view list, size_t place_in_scene) const;

    /// The document's instances that are not in the scene, by their place in the document.
    const std::vector<int>& missing_instances() const { return missing_; }
    /// The files that could not be read, each once.
    std::vector<Error> problems() const;
    /// What did not resolve, or only at another path, as sentences for the user.
    std::vector<std::string> notes() const;

private:
    struct Resolved {
        Shared<InstanceEntry> entry;
        SharedPrototype prototype;
        std::shared_ptr<const schema::LinkReport> report;
    };

    void resolve_instances(const Document& document, Assets& assets);
    void resolve_the_rest(const Document& document, const View& view, Assets& assets);

    Scene scene_;
    std::vector<Resolved> resolved_; ///< for each of the scene's instances
    std::shared_ptr<const schema::Cast> cast_;
    std::shared_ptr<const schema::LinkReport> view_report_;
    std::vector<int> missing_;
    std::optional<Error> environment_problem_;
    std::vector<SharedPrototype> prototypes_; ///< in use, each once
    Reviser reviser_;
};

/// For a scene that is made once.
Scene resolve(const Document& document, const View& view, Assets& assets);

/// The inverse, for a Scene that a game has made or changed. What did not resolve comes back from its orphans. The
/// scene must have an instance. The result is ready to be written.
Work unresolve(const Scene& scene);

/// Sets `carries_heading` where it makes no difference yet, because no clip of the instance turns. A file has it off
/// there, so that the first release still reads an ordinary scene. Open work has it on, for the clips that may come.
void set_idle_headings(Document& document, Assets& assets, bool carried);

/// Puts the references of work that was just read into the form that survives changes to its files best.
void anchor_references(Work& work, Assets& assets);
/// The work with its references as a scene file should have them: bones where they are now, clips by their listed
/// names.
Work as_saved(Work work, Assets& assets);

} // namespace rigscope
