#include "pose/deform.h"
#include "support/matchers.h"
#include "support/models.h"
#include "support/near.h"

#include <numbers>

namespace rigscope {
namespace {

using DaeEdits = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string sail_text(DaeEdits edits) {
    std::string text = data_file("sail.dae");
    for (const auto& [from, to] : edits)
        text = replaced(std::move(text), from, to);
    return text;
}

Model sail_with(DaeEdits edits) {
    return imported("sail.dae", sail_text(edits));
}

/// The corner that the boom carries alone, and that the morph lifts.
glm::vec3 sail_tip(const Model& model, double seconds, size_t placement = 0) {
    return posed_positions(model, model.placements.at(placement), pose_at(model, 0, seconds)).at(2);
}

std::vector<std::string> dae_clip_names(const Model& model) {
    std::vector<std::string> names;
    names.reserve(model.clips.size());
    for (const Clip& clip : model.clips)
        names.push_back(clip.name);
    return names;
}

void expect_the_sail(const Model& model) {
    EXPECT_THAT(bone_names(model), ElementsAre("mast", "boom", "sail"));
    EXPECT_THAT(warning_codes(model), ElementsAre("texture-missing"));
    EXPECT_EQ(std::tie(model.source.up, model.source.meters_per_unit), std::tuple(UpAxis::PlusZ, 0.5));
    EXPECT_THAT(dae_clip_names(model), ElementsAre("Slide"));
    EXPECT_EQ(model.morphs.at(0).name, "Full");
    EXPECT_TRUE(near(sail_tip(model, 1), {8, 3, 1}));
    EXPECT_TRUE(near(posed_positions(model, model.placements[0], pose_at(model, 0, 1)).at(1), {5, 1, 0}));
}

TEST(Collada, IsOneModelHoweverItIsSaved) {
    for (const std::string& text :
         {sail_text({}), sail_text({{"\n", "\r\n"}}), sail_text({{">", ">\n\t "}, {"</", " \r\n</"}}),
          sail_text({{" 0 ", "\n\t0 <!-- zero -->"}}), sail_text({{"0.", "0,"}}), "\xEF\xBB\xBF" + sail_text({})}) {
        SCOPED_TRACE(text);
        expect_the_sail(imported("sail.xml", text));
    }
}

TEST(Collada, ASkinAndAMorphNestEitherWayOrStandApart) {
    const std::pair skin_first(R"(<skin source="#morph")", R"(<skin source="#flat")");
    expect_the_sail(sail_with({skin_first}));
    expect_the_sail(sail_with(
        {skin_first, {R"(<morph source="#flat")", R"(<morph source="#skin")"}, {R"(url="#skin")", R"(url="#morph")"}}));
}

TEST(Collada, MorphsAreRelativeOrNormalizedAndTheirWeightsMove) {
    EXPECT_TRUE(near(sail_tip(sail_with({{"NORMALIZED", "RELATIVE"}}), 0), {0, 3.5F, 1}));
    for (const char* target : {"shares(0)", "sa(0)", "morph/shares(0)", "shares"})
        EXPECT_TRUE(near(sail_tip(sail_with({{"boom/t.X", target}}), 0.125), {0, 3, 4})) << target;
}

TEST(Collada, CurvesFollowTheirInterpolation) {
    const auto x_at_a_quarter = [](DaeEdits edits) { return sail_tip(sail_with(edits), 0.25).x; };
    EXPECT_NEAR(x_at_a_quarter({}), 2, 1e-3);
    EXPECT_NEAR(x_at_a_quarter({{"LINEAR", "STEP"}}), 0, 1e-3);
    EXPECT_NEAR(x_at_a_quarter({{"LINEAR", "BEZIER"}}), 1.25, 1e-3);
    // Handles of half the span reach the time 1/4 where 1.5u - 1.5u² + u³ is 1/4.
    EXPECT_NEAR(x_at_a_quarter({{"LINEAR", "BEZIER"}, {"0.6666667", "0.5"}, {">0.3333333", ">0.5"}}), 0.8471, 1e-3);
    const std::pair values_alone(R"(count="2" stride="2")", R"(count="2" stride="1")");
    EXPECT_NEAR(
        x_at_a_quarter({{"LINEAR", "BEZIER"}, values_alone, {">0.3333333 0", ">0 8"}, {">-0.3333333 0", ">0 8"}}), 1.25,
        1e-3);
    EXPECT_NEAR(x_at_a_quarter({{"LINEAR", "HERMITE"}, {">0.3333333 0", ">1 8"}, {"0.6666667 8", "1 0"}}), 2.375, 1e-3);
    EXPECT_THAT(warning_codes(sail_with({{"LINEAR", "BSPLINE"}})), Contains("not-read"));
}

TEST(Collada, AnAngleTurnsAllTheWayAndAboutAPivot) {
    const std::pair two_turns(">0 8<", ">0 720<");
    EXPECT_TRUE(near(sail_tip(sail_with({two_turns, {"t.X", "r.ANGLE"}}), 0.625), {-2, 1, 1}, 1e-3F));
    const Model pivoted =
        sail_with({two_turns, {"t.X", "r(3)"}, {"</rotate>", "</rotate><translate>0 1 0</translate>"}});
    EXPECT_TRUE(near(sail_tip(pivoted, 0.625), {-3, 1, 1}, 1e-3F));
}

TEST(Collada, MatricesTurnBetweenKeysOrMoveByOneNumber) {
    const std::pair matrix(R"(<translate sid="t">0 1 0</translate><rotate sid="r">0 0 1 0</rotate>)",
                           R"(<matrix sid="t">1 0 0 0 0 1 0 1 0 0 1 0 0 0 0 1</matrix>)");
    const std::pair keys(">0 8<", ">1 0 0 0 0 1 0 1 0 0 1 0 0 0 0 1 0 -1 0 0 1 0 0 1 0 0 1 0 0 0 0 1<");
    constexpr float root_2 = std::numbers::sqrt2_v<float>;
    for (const char* after : {"</matrix>", "</matrix><scale>1 1 1</scale>"})
        EXPECT_TRUE(near(sail_tip(sail_with({matrix, keys, {"t.X", "t"}, {"</matrix>", after}}), 0.5),
                         {-root_2, 1 + root_2, 1}, 1e-3F));
    EXPECT_TRUE(near(sail_tip(sail_with({matrix, keys, {"t.X", "t"}, {"LINEAR", "STEP"}}), 0.9), {0, 3, 1}));
    for (const char* member : {"t(3)(0)", "t(0)(3)", "t(3)"})
        EXPECT_TRUE(near(sail_tip(sail_with({matrix, {"t.X", member}}), 1), {8, 3, 1})) << member;
}

TEST(Collada, LookAtAndSkewPlaceANode) {
    const auto point_under = [](std::string_view step, const glm::vec3& point) {
        const Model model = sail_with({{R"(<node id="sail">)", std::format(R"(<node id="sail">{})", step)}});
        return world_point(rest_pose(model), 2, point);
    };
    EXPECT_TRUE(near(point_under("<lookat>5 0 0 0 0 0 0 0 1</lookat>", {0, 1, -2}), {3, 0, 1}));
    EXPECT_TRUE(near(point_under("<skew>45 0 1 0 1 0 0</skew>", {0, 2, 1}), {2, 2, 1}));
}

TEST(Collada, ACurveMayRepeatAfterItsKeys) {
    const Model model = sail_with(
        {{"<sampler ", R"(<sampler post_behavior="OSCILLATE" )"},
         {"<scene>", R"(<library_animation_clips><animation_clip end="3"/></library_animation_clips><scene>)"}});
    EXPECT_NEAR(sail_tip(model, 1.25).x, 6, 1e-3);
}

TEST(Collada, AnImageMayBeEmbedded) {
    const Model model =
        sail_with({{"file:///C:/my%20art/cloth.png", "<hex>000002000000000000000000 0100010018000000FF</hex>"}});
    EXPECT_THAT(model.textures.at(0).levels.at(0).pixels, ElementsAre(255, 0, 0, 255));
}

TEST(Collada, AStatedClipRunsFromItsStartToItsEnd) {
    const Model model = sail_with({{"<scene>", R"(<library_animation_clips>
        <animation_clip id="a" name="late" start="0.5" end="0.75"><instance_animation url="#slide"/></animation_clip>
        <animation_clip id="all"/></library_animation_clips><scene>)"}});
    EXPECT_THAT(dae_clip_names(model), ElementsAre("late", "all"));
    EXPECT_EQ(std::tie(model.clips.at(0).duration_seconds, model.clips.at(1).duration_seconds), std::tuple(0.25, 1));
    EXPECT_NEAR(sail_tip(model, 0).x, 4, 1e-4);
    EXPECT_NEAR(sail_tip(model, 0.25).x, 6, 1e-4);
}

TEST(Collada, ImpliedClipsKeepTheNamesThatScenesKnow) {
    const auto names_with = [](std::string_view more) {
        return dae_clip_names(sail_with({{"</animation>", std::format("</animation>{}", more)}}));
    };
    const auto animation = [](std::string_view channels) {
        return std::format(R"(<animation name="B"><channel source="#curve" target="{}"/></animation>)", channels);
    };
    EXPECT_THAT(names_with("<animation/>" + animation("boom/t.Y")), ElementsAre("Slide"));
    EXPECT_THAT(names_with(animation("boom/t.X")), ElementsAre("Slide_Slide", "Slide_B"));
    EXPECT_THAT(names_with(animation(R"(boom/t.Y"/><channel source="#curve" target="boom/t.Z)")),
                ElementsAre("Slide_Slide", "Slide_B", "Scene"));
}

TEST(Collada, EachInstanceFindsItsJointsUnderItsOwnSkeleton) {
    const Model model = sail_with({{R"(<node id="mast")", R"(
        <node id="other"><instance_controller url="#skin"><skeleton>#mast2</skeleton></instance_controller></node>
        <node id="mast2" sid="j0"><translate>20 0 0</translate><node id="boom2" sid="j1"/></node><node id="mast")"}});
    EXPECT_TRUE(near(sail_tip(model, 1, 0), {20, 2, 1}));
    EXPECT_TRUE(near(sail_tip(model, 1, 1), {8, 3, 1}));
    expect_the_sail(sail_with({{"j0 j1", "mast boom"}, {"<skeleton>#mast</skeleton>", ""}}));
    EXPECT_THAT(warning_codes(sail_with({{"j0 j1", "j0 j9"}})), Contains("missing-bone"));
}

TEST(Collada, AnInstancedRigBindsAndMovesInEachPlace) {
    const Model model = sail_with({{R"(<node id="mast")", R"(<node id="ship"><node id="mast")"},
                                   {"</visual_scene>", R"(</node><node><translate>0 0 10</translate>
                                                          <instance_node url="#ship"/></node></visual_scene>)"}});
    EXPECT_EQ(model.bones.at(4).name, "$ColladaAutoName$_0");
    EXPECT_TRUE(near(sail_tip(model, 1, 0), {8, 3, 1}));
    EXPECT_TRUE(near(sail_tip(model, 1, 1), {8, 3, 11}));
}

TEST(Collada, ReadsAMaterialAndTheUvSetThatItBinds) {
    const Model model = sail_with({});
    const Material& material = model.materials.at(0);
    EXPECT_EQ(model.textures.at(0).name, "C:/my art/cloth.png");
    EXPECT_EQ(material.map(MapKind::Diffuse).wrap_u, Wrap::Clamp);
    EXPECT_TRUE(near(material.emissive, {1, 0, 0}));
    EXPECT_NEAR(material.opacity, 0.75, 1e-5);
    EXPECT_EQ(model.meshes.at(0).vertices.at(0).uv, glm::vec2(0.5F, 1));
}

TEST(Collada, EveryKindOfFaceListKeepsItsWinding) {
    for (const std::string kind : {"tristrips", "trifans", "polygons", "polylist"}) {
        const std::string corners = kind == "tristrips" ? "0 0 0 1 0 0 3 0 0 2 0 0" : "0 0 0 1 0 0 2 0 0 3 0 0";
        const Model model = sail_with({{"triangles", kind},
                                       {"<p>0 0 1 1 0 1 2 1 0", "<vcount>4</vcount><p>" + corners},
                                       {"0 0 0 1 0 0 0 2 0<", "0 0 0 1 0 0 1 1 0 0 1 0<"},
                                       {R"("#pa" count="3")", R"("#pa" count="4")"}});
        const Mesh& mesh = model.meshes.at(0);
        EXPECT_EQ(mesh.triangle_count(), 2) << kind;
        for (const Vertex& vertex : mesh.vertices)
            EXPECT_TRUE(near(vertex.normal, {0, 0, 1})) << kind;
    }
}

TEST(Collada, WhatIsDroppedIsWarnedOf) {
    for (const auto& [from, to] :
         {std::pair("boom/t.X", "canvas/colour"), std::pair("boom/t.X", "boom/t(7)"), std::pair(">full<", ">gone<"),
          std::pair("</triangles>", "</triangles><lines/>"), std::pair(R"(url="#skin")", R"(url="other.dae#skin")")})
        EXPECT_THAT(warning_codes(sail_with({{from, to}})), Contains("not-read")) << to;
}

TEST(Collada, ARefusalNamesThePlaceAndTheCause) {
    const auto error = [](DaeEdits edits) { return import_error("a.dae", sail_text(edits)); };
    EXPECT_THAT(error({{"0 2 0<", "0 two 0<"}}), HasSubstr("line 17, in <float_array>: 'two' is not a number"));
    EXPECT_THAT(error({{"</asset>", "</assets>"}}), HasSubstr("line 3: it is not well-formed XML"));
    EXPECT_THAT(error({{"1 2 1", "1 2 9"}}), HasSubstr("<v> has fewer numbers than <vcount> asks for"));
    EXPECT_THAT(error({{R"(source="#flat")", R"(source="#skin")"}}), HasSubstr("in a circle"));
    EXPECT_THAT(error({{"</rotate>", R"(</rotate><instance_node url="#mast"/>)"}}),
                HasSubstr("'mast' holds an instance of itself"));
}

TEST(Collada, EveryCutIsRefused) {
    const std::string text = sail_text({});
    for (size_t size = 1; size + 1 < text.size(); size += 37)
        EXPECT_THAT(import_error("a.dae", text.substr(0, size)), HasSubstr("cut short")) << size;
}

TEST(Collada, NodesMayNestVeryDeep) {
    constexpr size_t depth = 20'000;
    std::string nodes;
    for (size_t i = 0; i < 2 * depth; ++i)
        nodes += i < depth ? "<node>" : "</node>";
    EXPECT_THAT(sail_with({{"</visual_scene>", nodes + "</visual_scene>"}}).bones, SizeIs(depth + 3));
}

} // namespace
} // namespace rigscope
