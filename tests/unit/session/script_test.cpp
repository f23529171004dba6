#include "session/script.h"

#include "support/arbitrary.h"
#include "support/desk.h"

namespace rigscope {
namespace {

std::vector<std::string> words_of_first_call(std::string_view script) {
    Call call = ScriptReader(script, {}).next().value().value();
    call.words.insert(call.words.begin(), call.name);
    return call.words;
}

TEST(Script, SplitsWordsAsAShellDoes) {
    EXPECT_THAT(words_of_first_call("a 'b c' \"d\\\"e\" f\\ g '' h#i # rest"),
                ElementsAre("a", "b c", "d\"e", "f g", "", "h#i"));
    EXPECT_THAT(words_of_first_call("a $HOME * `b`"), ElementsAre("a", "$HOME", "*", "`b`"));
    EXPECT_THAT(words_of_first_call("a \\\r\n\tb\r\nc"), ElementsAre("a", "b"));
}

TEST(Script, CountsLinesWithAnyEnds) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        const std::string text = std::format("# first{0}{0}undo{0}clip 'open", end);
        ScriptReader reader(text, {});
        EXPECT_EQ(reader.next().value().value().name, "undo");
        EXPECT_EQ(reader.line_number(), 3);
        EXPECT_FALSE(reader.next());
        EXPECT_EQ(reader.line_number(), 4);
    }
}

RC_GTEST_PROP(Script, ReadsBackAnyCall, (const std::vector<std::string>& words)) {
    const Call call{"select", words};
    const std::string line = line_for(call);
    RC_ASSERT(ScriptReader(line, {}).next().value().value() == call);
}

using Journalled = WindowDesk;

TEST_F(Journalled, DragIsOneLineAndOneStep) {
    session().begin_step();
    for (int degrees = 1; degrees <= 30; ++degrees)
        run(std::format("edit head local.turn=0,{},0", degrees));
    session().end_step();
    EXPECT_THAT(script(), testing::EndsWith("resolution 8x8\nedit head local.turn=0,30,0\n"));
    run("undo");
    EXPECT_FALSE(session().can_undo());
}

TEST_F(Journalled, StepOfSeveralChangesIsBracketed) {
    run("begin\nhide head\nlayer Wave\nend");
    EXPECT_THAT(script(), testing::EndsWith("begin\nhide head\nlayer Wave\nend\n"));
}

TEST_F(Journalled, PlayingLeavesOnlyItsTimes) {
    run("play");
    session().advance(0.25);
    run("hide head");
    session().advance(0.25);
    run("save-script done.txt");
    EXPECT_THAT(read("done.txt"), testing::EndsWith("8x8\ntime 0.25\nhide head\ntime 0.5\n"));
}

} // namespace
} // namespace rigscope
