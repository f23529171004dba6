#include "ui/panels/fix_tab.h"

#include "base/shared_prefix.h"
#include "base/text.h"
#include "document/fixer.h"
#include "fixes/resize.h"
#include "fixes/texture.h"
#include "fixes/turn.h"
#include "scene/lookup.h"
#include "ui/toolkit/form.h"

namespace rigscope::ui {
namespace {

float rest_of_line() {
    return ImGui::GetContentRegionAvail().x;
}

/// The width of the first of two controls that fill the line.
float half_of_line() {
    return std::floor((rest_of_line() - ImGui::GetStyle().ItemSpacing.x) / 2);
}

void call_button(Controls& controls, const Call& call, std::string_view title, std::string_view tip, float width) {
    if (button("fix." + call.name, title, Look::Plain, width))
        controls.run(call);
    tooltip(tip);
}

/// Of a mesh or a material: its name if that is safe in a call, or else its index.
std::string word_for_item(const std::vector<std::string>& names, int index) {
    const std::string& name = names[index];
    const bool is_plain = !name.empty() && !name.contains('=') && std::ranges::count(names, name) == 1;
    return is_plain ? name : std::format("#{}", index);
}

std::string_view or_unnamed(std::string_view name) {
    return name.empty() ? "(unnamed)" : name;
}

/// A line of text that ends in a button to remove it. Returns whether that was pressed.
bool removable_line(const std::string& id, std::string_view text, ImU32 text_color, std::string_view tip = {}) {
    const float width = share_of_line(1, 1);
    const glm::vec2 start = vec(ImGui::GetCursorScreenPos()) + glm::vec2(0, ImGui::GetStyle().FramePadding.y);
    const bool is_cut = draw_text(start, start.x + width, text_color, text);
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    probe::mark(id);
    tooltip(tip.empty() && is_cut ? text : tip);
    return remove_button(id);
}

template <typename Draw>
void draw_lines(size_t count, const Draw& draw) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), ImGui::GetFrameHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
            draw(i);
    }
}

/// Several findings may have one remedy, which is offered once.
void draw_suggestions(const Findings& findings, Controls& controls) {
    const EnabledIf enabled(!findings.is_checking());
    std::vector<Call> offered;
    for (const Suggestion& suggestion : findings.suggestions()) {
        if (std::ranges::count(offered, suggestion.remedy.call) > 0)
            continue;
        offered.push_back(suggestion.remedy.call);
        ImGui::Spacing();
        const bool is_note = suggestion.finding.severity == Severity::Note;
        label(is_note ? icon::info : icon::warning, is_note ? color::dim : color::edited);
        ImGui::SameLine(px(22));
        ImGui::BeginGroup();
        paragraph(suggestion.finding.message, color::dim);
        remedy_button(suggestion, controls);
        ImGui::EndGroup();
    }
}

void draw_size(const Model& model, Controls& controls) {
    form_label("Height");
    const double height = height_in_meters(model);
    if (double meters = height; number_field("fix.height", meters, share_of_line(3), " m") && meters != height)
        controls.run("height", meters);
    tooltip("At rest. Type the height that it should have.");
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    label("Scale", color::dim);
    ImGui::SameLine();
    if (double factor = 1; number_field("fix.scale", factor, rest_of_line(), " ×") && factor != 1)
        controls.run("scale", factor);
    tooltip("Or type a factor to resize it by");

    call_button(controls, {"stand"}, "Stand on the origin", "Put the middle of its underside there", half_of_line());
    ImGui::SameLine();
    const EnabledIf enabled(model.source.meters_per_unit != 1);
    call_button(controls, {"metres"}, "Use metres as units",
                std::format("A unit is {:g} m now. Its real size stays.", model.source.meters_per_unit),
                rest_of_line());
}

void draw_props(const Shown& shown, Controls& controls) {
    const BoneRef carrier{shown.scene().active, shown.selected_bone()};
    for (int i = 0; i < std::ssize(shown.scene().instances); ++i) {
        const InstanceSetup& setup = shown.scene().instances[i].setup;
        if (setup.attachment != carrier)
            continue;
        form_label("Holds");
        if (removable_line(std::format("fix.prop.{}", i), setup.name, color::text))
            controls.run("remove-instance", shown.instance_number(i));
    }
}

void draw_clip_names(const Shown& shown, Controls& controls) {
    const std::vector<ListedClip>& clips = shown.instance().library->clips;
    draw_lines(clips.size(), [&](int clip) {
        const std::string id = std::format("fix.clip.{}", clip);
        if (std::string name = clips[clip].clip->name; name_field(id, name, share_of_line(1, 1)))
            controls.run("rename-clip", assignment(shown.clip_word(clip), name));
        if (remove_button(id))
            controls.run("remove-clip", shown.clip_word(clip));
    });
}

void draw_mesh_lines(const Model& model, Controls& controls) {
    call_button(controls, {"four-weights"}, "Keep four weights", "Each vertex keeps its four strongest",
                half_of_line());
    ImGui::SameLine();
    call_button(controls, {"remove-unused-bones"}, "Prune bones",
                "Remove the bones that move no mesh and have no setting. Sockets stay.", rest_of_line());
    draw_lines(model.meshes.size(), [&](int mesh) {
        if (removable_line(std::format("fix.mesh.{}", mesh),
                           std::format("{} {}", icon::mesh, or_unnamed(model.meshes[mesh].name)), color::text))
            controls.run("remove-mesh", word_for_item(names_in(model.meshes), mesh));
    });
}

void draw_applied(const AppliedFixes& fixes, Controls& controls) {
    ImGui::Separator();
    bold_label(std::format("Applied ({})", fixes.list.size()));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, 0});
    ImGui::BeginChild("applied");
    draw_lines(fixes.list.size(), [&](int i) {
        const std::string& problem = fixes.problems[i];
        const std::string text = described(fixes.list[i]);
        if (removable_line(std::format("fix.applied.{}", i),
                           problem.empty() ? text : std::format("{} {}", icon::warning, text),
                           problem.empty() ? color::text : color::edited,
                           problem.empty() ? "" : "It is left out for now: " + problem))
            controls.run("remove-fix", i);
    });
    // The newest is last, and should be seen.
    const auto count = static_cast<int>(fixes.list.size());
    if (count > std::exchange(*ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("count")), count))
        ImGui::SetScrollHereY(1);
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

/// What the list of applied fixes takes at the bottom of the tab.
float height_of_applied(const AppliedFixes& fixes) {
    const float line = ImGui::GetFrameHeight();
    const float most_lines = std::max(std::floor(ImGui::GetContentRegionAvail().y / 3.5F / line), 1.0F);
    return ImGui::GetTextLineHeight() + 3 * ImGui::GetStyle().ItemSpacing.y + px(2) +
           line * std::min(static_cast<float>(fixes.list.size()), most_lines);
}

} // namespace

void remedy_button(const Suggestion& suggestion, Controls& controls) {
    const IdScope scope(static_cast<int>(suggestion.place));
    const float width = std::min(text_width(suggestion.remedy.title) + px(24), rest_of_line());
    if (button("remedy." + suggestion.finding.code, suggestion.remedy.title,
               lit_if(suggestion.finding.severity != Severity::Note), width))
        controls.run(suggestion.remedy.call);
    tooltip(suggestion.finding.message);
}

void FixTab::draw_axes(const Model& model, Controls& controls) {
    const std::initializer_list<const char*> axes{"+x", "+y", "+z", "-x", "-y", "-z"};
    form_label("Top, front");
    const float width = share_of_line(3);
    choice_combo("fix.top", axes, top_, width);
    tooltip("Where its top really points");
    ImGui::SameLine();
    choice_combo("fix.front", axes, front_, width);
    tooltip("Where its front really points");
    ImGui::SameLine();
    const bool is_upright =
        top_ == SignedAxis::PlusY && front_ == SignedAxis::PlusZ && model.source.up == SignedAxis::PlusY;
    const EnabledIf enabled(!is_upright);
    call_button(controls, call_of("up", name_of(top_), name_of(front_)), "Turn", "Turn those to +y and +z",
                rest_of_line());
}

void FixTab::draw_bone(const Shown& shown, Controls& controls, Grip& grip) {
    if (!shown.has_selection())
        return paragraph("Select a bone to rename it, move its pivot or give it a socket.", color::dim);
    const Model& model = *shown.instance().model;
    const int bone = shown.selected_bone();
    const std::string word = shown.bone_word(bone);
    const WorldPose rest = rest_pose(model).world;
    const IdScope scope(bone); // what is being typed belongs to the bone that it was begun on

    form_label("Name");
    if (std::string name = model.bones[bone].name; name_field("fix.bone", name, share_of_line(1, 1)))
        controls.run("rename-bone", assignment(word, name));
    if (remove_button("fix.bone"))
        controls.run("remove-bone", word);

    if (glm::vec3 pivot = rest.pivots[bone]; vector_row("fix.pivot", "Pivot", pivot))
        controls.run("pivot", assignment(word, pivot));
    form_label("");
    const bool is_held = grip.kind == Grip::Kind::Pivot;
    if (button("fix.pivot.grip", std::format("{} Drag it", icon::move), lit_if(is_held), half_of_line()))
        grip = {is_held ? Grip::Kind::Bone : Grip::Kind::Pivot};
    tooltip("Move the pivot, or a socket, with the gizmo. The meshes stay where they are.");
    ImGui::SameLine();
    call_button(controls, call_of("prop", word), "Try a prop…", "Hang another model here, at its real size",
                rest_of_line());
    draw_props(shown, controls);

    form_label("Socket");
    text_field("fix.socket.name", socket_name_, "Its name", half_of_line());
    const bool entered = ImGui::IsItemDeactivated() && pressed_enter();
    ImGui::SameLine();
    if (button("fix.socket", std::format("{} Add", icon::plus), Look::Plain, rest_of_line()) || entered) {
        const std::string name = trim(socket_name_).empty() ? model.bones[bone].name + "_socket" : socket_name_;
        const glm::vec3 point = model.bones[bone].rest.origin == glm::vec3(0)
                                    ? glm::vec3(0)
                                    : transform_point(inverse_or_identity(rest.bone_to_world[bone]), rest.pivots[bone]);
        controls.run("socket", std::format("{}={}@{}", name, word, to_word(point)));
        controls.run("select", name);
        socket_name_.clear();
    }
    tooltip("A new empty bone below this one, for a game to hang things on");
}

void FixTab::draw_patterns(const Instance& instance, Controls& controls) {
    const std::string of_bones = shared_prefix(names_in(instance.model->bones));
    if (const std::string prefix = of_bones.empty() ? shared_prefix(clip_names(*instance.library)) : of_bones;
        !prefix.empty())
        call_button(controls, call_of("strip-prefix", prefix), std::format("Strip {}", prefix),
                    "Take it off the names of bones and clips", rest_of_line());
    form_label("From, to");
    text_field("fix.pattern", pattern_, "Bip01_*", half_of_line());
    tooltip("The * stands for any text");
    ImGui::SameLine();
    text_field("fix.replacement", replacement_, "*", rest_of_line());
    tooltip("The * stands for the same text");
    form_label("Rename");
    const EnabledIf enabled(!pattern_.empty());
    const std::string words = assignment(pattern_, replacement_.empty() ? "*" : replacement_);
    call_button(controls, call_of("rename-bones", words), "Bones", "", half_of_line());
    ImGui::SameLine();
    call_button(controls, call_of("rename-clips", words), "Clips", "", rest_of_line());
}

void FixTab::draw_texture_choice(const Model& model, Controls& controls) {
    material_ = std::min(material_, static_cast<int>(model.materials.size()) - 1);
    form_label("Material");
    combo(
        "fix.material", static_cast<int>(model.materials.size()),
        [&](int i) { return std::string(or_unnamed(model.materials[i].name)); }, material_, rest_of_line());
    form_label("Map");
    combo(
        "fix.map", static_cast<int>(map_names.size()), [](int i) { return std::string(map_names.at(i)); }, map_,
        half_of_line());
    ImGui::SameLine();
    if (button("fix.texture", "Choose…", Look::Plain, rest_of_line()))
        controls.run("texture",
                     std::format("{}:{}", word_for_item(names_in(model.materials), material_), map_names.at(map_)));
}

void FixTab::draw(const Shown& shown, Controls& controls, Grip& grip, Findings& findings) {
    const Instance& instance = shown.instance();
    const Model& model = *instance.model;
    if (chosen_for_.lock() != instance.model) {
        chosen_for_ = instance.model;
        top_ = model.source.up;
        front_ = nearest_axis(upright_axes(top_)[2]);
    }

    findings.of(instance);
    ImGui::BeginChild("form", {0, instance.fixes ? -height_of_applied(*instance.fixes) : 0});
    draw_suggestions(findings, controls);
    if (section("Axes and size", 0)) {
        draw_axes(model, controls);
        draw_size(model, controls);
    }
    if (section("Selected bone", 0))
        draw_bone(shown, controls, grip);
    if (section("Rename by pattern", 0, false))
        draw_patterns(instance, controls);
    if (!instance.library->clips.empty() && section("Clips", instance.library->clips.size(), false))
        draw_clip_names(shown, controls);
    if (section("Meshes and skin", 0, false))
        draw_mesh_lines(model, controls);
    if (!model.materials.empty() && section("Another texture", 0, false))
        draw_texture_choice(model, controls);
    if (!instance.fixes) {
        ImGui::Spacing();
        paragraph("Fixes go into the scene and its exports. The model's own file is never changed.", color::dim);
    }
    ImGui::EndChild();
    if (instance.fixes)
        draw_applied(*instance.fixes, controls);
}

} // namespace rigscope::ui
