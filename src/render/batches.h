#pragma once

#include "render/draw_list.h"

#include <span>

namespace rigscope {

/// One placed mesh of a model, in all of the model's instances with one variant: one draw call for each of its parts.
struct Batch {
    const SharedModel* model = nullptr;
    const Placement* placement = nullptr;
    size_t first_item = 0; ///< in the items, once they are grouped by model
    size_t item_count = 0;
    int motion_start = 0; ///< the first instance's texels; shaders/mesh.vert describes them
    int motion_size = 0;  ///< of each instance
    int order_start = 0;  ///< a texel for each instance that shows: those in view, far to near, and then the others
    int in_view = 0;
    int shown = 0;
    float depth = 0;               ///< of the farthest in view
    bool partly_concealed = false; ///< in any instance
    bool partly_mirrored = false;  ///< likewise
    int variant = none;
    const Ghost* ghost = nullptr; ///< if it is of one

    const Mesh& mesh() const { return (*model)->meshes[placement->mesh]; }
    const Material& material_of(const MeshPart& part) const {
        return (*model)->materials[placement->materials_in(variant)[part.material_slot]];
    }
};

/// Some of a batch's instances, by their places in its order.
struct BatchRun {
    const Batch* batch = nullptr;
    int first = 0;
    int count = 0;
};

/// Turns a draw list's items into batches and the numbers that move them, and culls what is out of view.
/// It needs no OpenGL, spreads over the cores, and allocates only until its buffers have grown.
class Batcher {
public:
    /// `terrain` may be null. Its batch is the last. The list must outlive the batches.
    void fill(const DrawList& list, const DrawItem* terrain);

    std::span<const Batch> batches() const { return batches_; }
    /// Without those of the terrain and the ghosts.
    std::span<const Batch* const> near_to_far() const { return near_to_far_; }
    /// The instances in view that have blended parts, far to near whichever batch they are in. Drawing each run part by
    /// part keeps that order.
    std::span<const BatchRun> blended_runs() const { return blended_runs_; }
    const std::vector<glm::vec4>& texels() const { return texels_; }

private:
    struct Sighting {
        bool shown = false;
        bool in_view = false;
        float depth = 0;
        int slot = 0;
        bool mirrored = false;
    };

    void lay_out(const DrawList& list, size_t first_ghost);
    void write_instance(const DrawList& list, const Batch& batch, size_t slot, Sighting& sighting);
    void put_in_order(Batch& batch, std::span<Sighting> sightings);
    void find_blended_runs();

    std::vector<const DrawItem*> items_; ///< the list's own, then the ghosts, then the terrain
    std::vector<DrawItem> ghost_items_;
    std::vector<Batch> batches_;
    std::vector<const Batch*> near_to_far_;
    std::vector<BatchRun> blended_runs_;
    std::vector<Sighting> sightings_; ///< as the order's texels are laid out, which come first
    std::vector<glm::vec4> texels_;
    std::array<glm::vec4, 6> planes_{}; ///< of the view, facing inwards
};

} // namespace rigscope
