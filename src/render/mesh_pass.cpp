#include "render/mesh_pass.h"

#include <algorithm>

namespace rigscope {
namespace {

/// Texels of a blended material that are this opaque are drawn with the solids, and so hide what is behind them.
constexpr float solid_alpha = 0.98F;
constexpr glm::vec2 any_alpha(-1, 2);

/// As `u_sides` takes them.
enum Sides : int8_t { BothSides, FrontSide, BackThenFront };

MeshPart whole_of(const Batch& batch) {
    return {0, static_cast<uint32_t>(batch.mesh().indices.size())};
}

BatchRun all_in_view(const Batch& batch) {
    return {&batch, 0, batch.in_view};
}

bool hides_back_faces(const Material& material, const DrawList& list) {
    return list.cull_back_faces || material.single_sided;
}

void leave_out_faces(GLenum faces) {
    if (faces == GL_NONE)
        return glDisable(GL_CULL_FACE);
    glEnable(GL_CULL_FACE);
    glCullFace(faces);
}

} // namespace

Result<> MeshPass::prepare(const DrawList& list) {
    terrain_item_ = {list.ground.terrain, &terrain_pose_};
    if (list.ground.terrain && terrain_pose_.concealed.empty())
        terrain_pose_ = rest_pose(*list.ground.terrain);
    batcher_.fill(list, list.ground.terrain ? &terrain_item_ : nullptr);
    counts_ = {};

    for (auto& entry : models_)
        entry.second.listed = false;
    for (const Batch& batch : batcher_.batches()) {
        auto resident = models_.find(*batch.model);
        if (resident == models_.end()) {
            Result<GpuModel> gpu = GpuModel::upload(**batch.model);
            if (!gpu)
                return fail(gpu.error());
            resident = models_.emplace(*batch.model, Resident{std::move(*gpu)}).first;
        }
        resident->second.listed = true;
    }
    std::erase_if(models_, [](const auto& entry) { return !entry.second.listed; });

    glActiveTexture(GL_TEXTURE0 + texture_unit::motion);
    if (!motion_.fill(batcher_.texels()))
        return fail("cannot draw the scene: it has more joints than this OpenGL driver can hold");
    return {};
}

bool MeshPass::has_textures_to_come() const {
    return std::ranges::any_of(models_,
                               [](const auto& entry) { return entry.second.gpu.textures().has_more_to_come(); });
}

Result<bool> MeshPass::fill_in_texture(bool wait) {
    for (auto& entry : models_) {
        if (Result<bool> filled = entry.second.gpu.textures().fill_in(wait); !filled || *filled)
            return filled;
    }
    return false;
}

const gl::Program& MeshPass::use_program(const DrawList& list, const Batch& batch, MeshVariant variant) {
    variant.deforms = batch.mesh().deforms();
    variant.discards |= batch.partly_concealed;
    const gl::Program& program = materials_.use_program(variant);
    program.set("u_world_to_view", list.world_to_view);
    program.set("u_view_to_clip", list.view_to_clip);
    program.set("u_up", glm::mat3(list.world_to_view) * list.ground.axes[1]);
    program.set("u_fog", glm::vec4(fog_color, list.ground.fog_distance > 0 ? 1 / list.ground.fog_distance : 0));
    program.set("u_exposure", list.exposure);
    program.set("u_alpha_range", any_alpha);
    program.set("u_sides", BothSides);
    return program;
}

const gl::Program& MeshPass::use_material(const DrawList& list, const Batch& batch, const Material& material,
                                          const MaterialLayout& layout) {
    const gl::Program& program = use_program(list, batch, layout.variant);
    GpuModel& gpu = models_.at(*batch.model).gpu;
    materials_.bind(program, material, layout, list, **batch.model, gpu);
    gpu.mesh(batch.placement->mesh).choose_uv_sets(std::span(layout.uv_sets).first(layout.variant.uv_set_count));
    return program;
}

void MeshPass::draw_part(const gl::Program& program, const BatchRun& run, const MeshPart& part,
                         bool both_sides_in_turn) {
    const Batch& batch = *run.batch;
    const GpuMesh& mesh = models_.at(*batch.model).gpu.mesh(batch.placement->mesh);
    gl::bind_texture(texture_unit::motion, GL_TEXTURE_2D, motion_.texture());
    gl::bind_texture(texture_unit::influences, GL_TEXTURE_2D, mesh.influences.texture());
    gl::bind_texture(texture_unit::deltas, GL_TEXTURE_2D, mesh.deltas.texture());
    program.set("u_order_start", batch.order_start + run.first);
    program.set("u_motion_start", batch.motion_start);
    program.set("u_motion_size", batch.motion_size);
    program.set("u_weights_offset", batch.motion_size - static_cast<int>(batch.mesh().morph_targets.size()));
    program.set("u_delta_size", mesh.delta_size);
    if (both_sides_in_turn)
        program.set("u_sides", BackThenFront);
    const int instance_count = both_sides_in_turn ? 2 * run.count : run.count;
    glBindVertexArray(mesh.vertex_array.name());
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(part.index_count), GL_UNSIGNED_INT,
                            gl::offset(part.first_index * sizeof(uint32_t)), instance_count);
    ++counts_.draw_calls;
    counts_.triangles += static_cast<size_t>(instance_count) * (part.index_count / 3);
}

/// `left_out` is GL_BACK, GL_FRONT or GL_NONE, by the winding on the screen.
void MeshPass::draw_opaque_part(const DrawList& list, const Batch& batch, const MeshPart& part, GLenum left_out) {
    const Material& material = batch.material_of(part);
    const bool one_side = hides_back_faces(material, list);
    // A mirror turns the winding round, so where there is one only the shader can tell the front.
    const bool winding_tells = one_side && !batch.partly_mirrored;
    if (batch.in_view == 0 || (winding_tells && left_out == GL_FRONT))
        return;
    leave_out_faces(winding_tells ? GL_BACK : left_out);

    MaterialLayout layout = layout_of(material, batch.mesh(), list);
    layout.variant.discards |= one_side && !winding_tells;
    const gl::Program& program = use_material(list, batch, material, layout);
    if (material.alpha_mode != AlphaMode::Opaque && shows_materials(list.shading))
        program.set(
            "u_alpha_range",
            glm::vec2(material.alpha_mode == AlphaMode::Blend ? solid_alpha : material.alpha_cutoff, any_alpha.y));
    program.set("u_sides", one_side ? FrontSide : BothSides);
    draw_part(program, all_in_view(batch), part);
}

void MeshPass::draw_solid(const DrawList& list) {
    const auto draw_all = [&](GLenum left_out) {
        for (const Batch* batch : batcher_.near_to_far()) {
            for (const MeshPart& part : batch->mesh().parts) {
                if (!transmits(batch->material_of(part), list.shading))
                    draw_opaque_part(list, *batch, part, left_out);
            }
        }
    };
    // In software, pixels cost more than vertices. Front faces go first, and then hide most of the others unshaded.
    draw_all(gl::is_software_renderer() ? GL_BACK : GL_NONE);
    if (gl::is_software_renderer())
        draw_all(GL_FRONT);
    leave_out_faces(GL_NONE);
}

void MeshPass::draw_terrain(const DrawList& list, const glm::mat4& world_to_shadow) {
    const Batch& batch = batcher_.batches().back();
    const Material& material = list.ground.terrain->materials[0];
    MaterialLayout layout = layout_of(material, batch.mesh(), list);
    layout.variant.terrain = true;
    const gl::Program& program = use_material(list, batch, material, layout);
    program.set("u_view_to_shadow", world_to_shadow * glm::inverse(list.world_to_view));
    program.set("u_sun",
                glm::mat3(list.world_to_view) * list.ground.axes * glm::normalize(glm::vec3(-0.6F, 0.65F, 0.45F)));
    leave_out_faces(list.cull_back_faces ? GL_BACK : GL_NONE);
    draw_part(program, all_in_view(batch), whole_of(batch));
    leave_out_faces(GL_NONE);
}

bool MeshPass::has_transmissive(const DrawList& list) const {
    return std::ranges::any_of(batcher_.near_to_far(), [&](const Batch* batch) {
        return batch->in_view > 0 && std::ranges::any_of(batch->mesh().parts, [&](const MeshPart& part) {
                   return transmits(batch->material_of(part), list.shading);
               });
    });
}

void MeshPass::draw_transmissive(const DrawList& list) {
    for (const Batch* batch : batcher_.near_to_far()) {
        for (const MeshPart& part : batch->mesh().parts) {
            if (transmits(batch->material_of(part), list.shading))
                draw_opaque_part(list, *batch, part, GL_NONE);
        }
    }
    leave_out_faces(GL_NONE);
}

void MeshPass::draw_blended(const DrawList& list) {
    if (!shows_materials(list.shading))
        return;
    for (const BatchRun& run : batcher_.blended_runs()) {
        const Batch& batch = *run.batch;
        for (const MeshPart& part : batch.mesh().parts) {
            const Material& material = batch.material_of(part);
            if (material.alpha_mode != AlphaMode::Blend)
                continue;
            MaterialLayout layout = layout_of(material, batch.mesh(), list);
            layout.variant.blended = true;
            const gl::Program& program = use_material(list, batch, material, layout);
            program.set("u_alpha_range", glm::vec2(0.002F, solid_alpha));
            program.set("u_sides", FrontSide);
            draw_part(program, run, part, !hides_back_faces(material, list));
        }
    }
}

void MeshPass::draw_wireframe(const DrawList& list) {
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    for (const Batch* batch : batcher_.near_to_far()) {
        const gl::Program& program =
            use_program(list, *batch, {.discards = list.cull_back_faces, .blended = true, .wire = true});
        program.set("u_sides", list.cull_back_faces ? FrontSide : BothSides);
        draw_part(program, all_in_view(*batch), whole_of(*batch));
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

void MeshPass::draw_ghosts(const DrawList& list) {
    const auto draw = [&](const Ghost& ghost) {
        for (const Batch& batch : batcher_.batches()) {
            if (batch.ghost != &ghost || batch.in_view == 0)
                continue;
            const gl::Program& program = use_program(list, batch, {.ghost = true});
            program.set("u_tint", glm::vec4(ghost.tint) / 255.0F);
            draw_part(program, all_in_view(batch), whole_of(batch));
        }
    };
    glEnable(GL_POLYGON_OFFSET_FILL); // behind a solid surface in the same place, and not flickering through it
    glPolygonOffset(2, 8);
    for (const Ghost& ghost : list.ghosts) {
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        draw(ghost);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        draw(ghost);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void MeshPass::draw_shadow_casters(const glm::mat4& world_to_view, const glm::mat4& view_to_clip) {
    for (const Batch* batch : batcher_.near_to_far()) {
        const gl::Program& program = materials_.use_program({.deforms = batch->mesh().deforms(), .shadow = true});
        program.set("u_world_to_view", world_to_view);
        program.set("u_view_to_clip", view_to_clip);
        draw_part(program, {batch, 0, batch->shown}, whole_of(*batch)); // what is out of view may cast a shadow into it
    }
}

} // namespace rigscope
