#include "base/text.h"
#include "document/validate.h"
#include "session/operation.h"
#include "session/script.h"
#include "support/desk.h"

#include <random>

namespace rigscope {
namespace {

/// What each <KIND> in a pattern may become. Most are right for some model, and some are always wrong.
const std::map<std::string_view, std::string_view> word_kinds{
    {"bone", "body body neck head head arm_l arm_l/hand arm_r/hand lid #1 #1 #0 hand nothing"},
    {"clip", "Walk Walk Wave Wave Jump Step nothing"},
    {"model", "doll.x crate.x robot.fbx jump.x absent.x"},
    {"lender", "jump.x jump.x crate.x absent.x"},
    {"takes", "other.def bad.def doll.takes.def absent.def"},
    {"cut", "Step Step Turn Walk a,b"},
    {"pose", "Up Up Down"},
    {"n", "0 0 0 1 1 2 -1 x"},
    {"number", "0 0.25 0.5 1 1 2 30 -3 1e20 x"},
    {"point", "0,0,0 1,2,3 -0.5,0.1,40 5,5,5 1e29,0,0 1,2"},
    {"axis", "x y z w"},
    {"space", "local parent world"},
    {"on", "on off on off maybe"},
    {"loop", "once loop ping-pong"},
    {"list", "layers sequence targets spins swings aims look_ats reaches springs pins poses animations"},
    {"driver", "spin swing aim look-at reach limits spring"},
    {"signed", "+x +y +z -x -y -z -z"},
    {"ground", "none grid terrain"},
};

/// Those that a drag repeats.
constexpr std::string_view dragged_patterns = R"(
edit <bone> <space>.turn=<point>
edit head local.turn=<point>
edit head local.turn=<point> scale=<point>
morph blink <number>
pull <bone> <point>
arrow left <number>
steer <number> <number>
time <number>
frame <number>
camera <point> <number> <number> <number>
set position=<point>
set position=<point> rotation=<point>
set layers.<n>.weight=<number>
set sequence.<n>.start=<number>
set pins.<n>.low=<number>
set targets.<n>.position=<point>
set timeline.length=<number> timeline.speed=<number>
set display.names=<on>
set ground=<ground> terrain.cells=4
set clip=<clip>
)";

constexpr std::string_view other_patterns = R"(
reload
drop <lender>
drop <takes>
save kept.rigscope
save-as other.rigscope
takes <takes>
animation <lender>
remove-animation <lender>
pair <lender> lid <bone>
retarget names
retarget humanoid <lender>
joint head <bone>
source-joint <lender> hips lid
reset-joints
arm-spacing <number>
foot-ik <on>
mirror <clip>
remove-mirror <clip>
importer assimp
texture-dir .
ticks-per-second <number>
fixes fixed.rigscope
up <signed> <signed>
up <signed>
front <signed>
scale <number>
height <number>
metres
stand
rename-bone <bone>=<pose>
rename-bones arm_*=*_arm
rename-clip <clip>=<cut>
rename-clips W*=*
strip-prefix arm_
number-twins
remove-mesh <bone>
remove-clip <clip>
remove-bone <bone>
remove-unused-bones
four-weights
socket <pose>=<bone>@<point>
pivot <bone>=<point>
texture '#0' paint.ppm
remove-fix <n>
prop <bone> crate.x
cut <cut> 0 <number> <bone>
cut <cut> 5 20
recut <cut> <cut> 2 <number>
remove-cut <cut>
save-takes doll.takes.def
undo
undo
undo
redo
redo
set name=<pose> leans=<on>
set model=<model>
set takes=<takes>
set terrain.cells=4 terrain.heightmap=absent.png
set world.up=+<axis>
set left_right_keys.reversed=<on>
set targets.new.name=<pose>
add pins bone=<bone> axis=<axis> low=-1 high=<number>
add swings bone=<bone> axis=<axis>
add look_ats bone=<bone> target=<n>
add reaches bone=<bone> target=<n> pole=<n>
add animations file=<lender>
remove <list>.<n>
remove targets.<n>
rotate <bone>=<axis>:<number>:<space>
reset <bone>
reset-all
morph blink
bind-arrows left-right <bone>
store-pose <pose>
recall-pose <pose>
copy-pose <pose> <n>
hide <bone> <on>
isolate <bone>
show-all
mirror-pose
mirror-pose <bone>
clip <clip>
clip
clip-index <n>
step-clip on
then <clip>
switch <clip>
layer <clip> <loop>
swap-layers <n> <n>
mask <n> <bone> <bone>
unmask <n>
loop-clips
new-clip <cut>
new-clip <cut> <number>
key <number>:<bone>=<axis>:<number>:<space>
key 5:head=<axis>:<number>
key-bone <number> <bone> <space>.move=<point>
key-morph <number> blink <number>
set-key
zero-key <bone>
auto-key <on>
move-keys 0 30 <number>
copy-keys 0 30 <number> <bone>
retime-keys 0 30 <number>
delete-keys <number> 30
ease-keys 0 30 stepped
trim <number> <number>
retime <number>
reverse-clip <on>
close-loop <number>
smooth 2 <number> <bone>
pin-foot 0 <number> <bone>
remove-repair <n>
revert-clip
event <n>:<pose>
change-event 0:Up <n>:<pose>
remove-event <n>:<pose>
spin <bone>=<axis>:<number>
aim <bone>,<bone>=<point>
aim neck,head=<point>
aim-forward -<axis>
aim-up +<axis>
add-driver <driver> <bone>
limits <bone> -1,-1,-1 <point>
remove-limits <bone>
target <point>
instance <n>
instance <n>
add-model <model>
duplicate
copies <n>
remove-instance <n>
attach <n> <bone>
attach <n>
detach
ground <ground>
terrain-image heightmap absent.png
save-script done.txt
play <on>
play on
step-frame on
step-key back
range <number> <number>
range-here last
clear-range
select <bone>
view top
yaw <number>
pitch <number>
orthographic <on>
frame-all
frame-selection <number>
focus <bone>
follow <bone>
unfollow
keep-up off
skeleton <on>
wireframe <on>
weights <bone>
surface checker
control turret <number>
point-turret <point>
frame-instance
frame-target <n>
surface bones
set display.idle_bones=<on>
onion-skins <on>
set display.onion_count=<n>
vertex body <n>
size
measure <point> <point>
map <pose> color <on>
add display.hidden_maps material=<pose> map=normal
all-maps
compare <clip>
compare-file <model>
compare-as beside
largest-difference
end-comparison
surface metal
variant
variant <pose>
set variant=<pose>
lod 0
lod 1
set lod=2
environment sky.hdr
studio
exposure <number>
export copy.rigscope
rest-pose <on>
only-clip <clip>
file-per-clip <on>
no-meshes <on>
root-motion in-place
preset none
resolution 4x4
transparent <on>
sequence <on>
sheet <on>
turntable <on>
frames <n>
zoom <number>
sprites <n>
sprite-size 4x4
)";

/// The operations that no pattern begins with, and why.
const std::map<std::string_view, std::string_view> never_drawn{
    {"open", "each play begins and ends with it"},
    {"browse", "it is no part of the work"},
    {"find-files", "likewise"},
    {"reread-folder", "likewise"},
    {"show-file", "it may open another model"},
    {"next-file", "likewise"},
    {"previous-file", "likewise"},
    {"keep-preview", "it needs one of those"},
    {"close", "it ends the history under test"},
    {"quit", "likewise"},
    {"recover", "likewise"},
    {"locate", "it needs a scene that no script can open"},
    {"render", "it changes nothing, and may take a million frames"},
    {"begin", "the play holds its own steps open"},
    {"cancel", "likewise"},
    {"end", "likewise"},
};

/// One seeded run of calls.
class RandomPlay : Desk {
public:
    RandomPlay(unsigned seed, bool attended) : Desk(attended), random_(seed), attended_(attended) {
        write("robot.fbx", data_file("../../assets/samples/robot.fbx"));
        write("jump.x", rig_text({"body", "body/neck", "body/neck/head"}, {"Jump", "Walk"}));
        write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x80\x80\x81\x80\x80\x80\x80");
        write("paint.ppm", "P6 1 1 255 abc");
        write("fixed.rigscope", R"({"version": 2, "instances": [{"model": "doll.x", "fixes": [{"fix": "stand"}]}]})");
        write("other.def", "Step, 0, 10\n");
        write("bad.def", "Turn, 0, 10, nothing\n");
        run(seed % 4 == 0 ? "open robot.fbx doll.x" : "open doll.x crate.x");
        // So that most words find something, and the terrain stays small.
        run("instance 1\ninstance 0\nlayer Wave\nthen Wave\nthen Walk\ntarget 1,2,3\nadd pins bone=head");
        if (seed % 2 == 0)
            run("set terrain.cells=4");
    }

    void play() {
        for (int step = 0; step < 40 && !testing::Test::HasFailure(); ++step) {
            if (one_in(4))
                play_open_step();
            else
                play_single_call(any_line(one_in(4) ? dragged_patterns : other_patterns));
        }
        const std::string text = saved_text();
        const std::string replay = script_for(session().script());
        check_save_and_open();
        check_replay(replay, text);
    }

    std::string log;

private:
    bool one_in(unsigned count) { return random_() % count == 0; }
    std::string any_part(std::string_view text, std::string_view separator) {
        const std::vector<std::string_view> parts = split(text, separator);
        return std::string(parts[random_() % parts.size()]);
    }

    std::string filled_in(std::string line) {
        for (size_t open = line.find('<'); open != std::string::npos; open = line.find('<')) {
            const size_t length = line.find('>') - open + 1;
            const std::string word = any_part(word_kinds.at(line.substr(open + 1, length - 2)), " ");
            line.replace(open, length, word.starts_with('#') ? '\\' + word : word);
        }
        return line;
    }
    std::string any_line(std::string_view patterns) { return filled_in(any_part(patterns, "\n")); }

    void call(const std::string& line) {
        if (attended_)
            session().advance(static_cast<double>(random_() % 4) / 7);
        log += line + '\n';
        const auto state = [&] { return std::tuple(session().work(), session().can_undo(), session().can_redo()); };
        const auto before = state();
        start(line);
        while (const Question* question = session().question())
            answer(one_in(4) ? cancel_answer.id : question->answers.back().id);
        const Outcome ended = outcome();
        ASSERT_FALSE(ended.replaced_scene) << "a drop must not open";
        const bool succeeded = ended.result && !ended.cancelled;
        EXPECT_TRUE(succeeded || state() == before) << "a failed call has changed something";
        EXPECT_TRUE(validate(document()));
        EXPECT_EQ(session().poses().size(), document().instances.size());
    }

    /// Looks one step back and returns.
    void check_undo(const Document& before) {
        const Document after = document();
        if (after == before)
            return;
        run("undo");
        EXPECT_TRUE(document() == before) << "undo has not restored the step";
        run("redo");
        EXPECT_TRUE(document() == after) << "redo has not returned";
    }

    void play_single_call(std::string line) {
        if (line.starts_with("drop") && (line.ends_with("crate.x") || instance().model->bones[0].name != "body"))
            line = "drop other.def"; // it would open what does not fit the model
        const Document before = document();
        call(line);
        if (line != "undo" && line != "redo" && !line.starts_with("save-takes"))
            check_undo(before);
    }

    void play_open_step() {
        const Document before = document();
        log += "begin\n";
        session().begin_step();
        const std::array<std::string, 2> patterns{any_part(dragged_patterns, "\n"), any_part(dragged_patterns, "\n")};
        for (unsigned count = 1 + random_() % 6; count > 0; --count) {
            const std::string line = one_in(5) ? any_line(other_patterns) : filled_in(patterns.at(random_() % 2));
            if (!line.ends_with("do") && !line.starts_with("save-takes") && !line.starts_with("drop")) // these end it
                call(line);
        }
        if (one_in(3)) {
            log += "cancel\n";
            session().cancel_step();
            EXPECT_TRUE(document() == before);
        }
        log += "end\n";
        session().end_step();
        check_undo(before);
    }

    void check_save_and_open() {
        run("save last.rigscope");
        const Document saved = as_a_file_has_it();
        restart(false);
        EXPECT_THAT(warnings_of(run("open last.rigscope")), Not(HasSubstr("ignored")));
        EXPECT_TRUE(as_a_file_has_it() == saved) << "it has opened as\n" << saved_text() << read("last.rigscope");
    }

    Document as_a_file_has_it() {
        Assets assets;
        for (const ModelFile& file : models_needed(document()))
            assets.put(file, cached_import(file));
        return renumbered(as_saved(session().work(), assets)).document;
    }

    void check_replay(const std::string& replay, const std::string& text) {
        SCOPED_TRACE("the script:\n" + replay);
        std::filesystem::remove(path("doll.takes.def"));
        restart(false);
        EXPECT_NO_THROW(run(replay));
        EXPECT_EQ(saved_text(), text);
    }

    std::mt19937 random_;
    bool attended_;
};

TEST(RandomCalls, AreDrawnFromTheWholeTable) {
    std::set<std::string_view> drawn;
    for (const std::string_view patterns : {dragged_patterns, other_patterns}) {
        for (const std::string_view pattern : split(patterns, "\n"))
            drawn.insert(split(pattern, " ")[0]);
    }
    size_t count = 0;
    for (const OperationGroup& group : operation_groups()) {
        count += group.operations.size();
        for (const Operation& operation : group.operations)
            EXPECT_NE(drawn.contains(operation.name), never_drawn.contains(operation.name)) << operation.name;
    }
    EXPECT_EQ(drawn.size() + never_drawn.size(), count);
}

/// RIGSCOPE_PLAYS asks for a longer search.
TEST(RandomCalls, FailCleanlyAndAreUndoneSavedAndReplayed) {
    const char* const asked_for = std::getenv("RIGSCOPE_PLAYS");
    const unsigned plays = asked_for != nullptr ? std::stoul(asked_for) : 24;
    for (unsigned seed = 0; seed < plays && !HasFailure(); ++seed) {
        RandomPlay play(seed, seed % 3 != 0);
        EXPECT_NO_THROW(play.play());
        EXPECT_FALSE(HasFailure()) << "with the seed " << seed << ", after:\n" << play.log;
    }
}

} // namespace
} // namespace rigscope
