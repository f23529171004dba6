#include "ui/palette.h"

#include "support/matchers.h"

namespace rigscope::ui {
namespace {

TEST(Palette, FindsEveryOperationByItsName) {
    for (const OperationGroup& group : operation_groups()) {
        for (const Operation& operation : group.operations)
            EXPECT_THAT(choices_matching(operation.name),
                        Contains(testing::Field(&Palette::Choice::operation, &operation)))
                << operation.name;
    }
}

TEST(Palette, PutsAnOperationThatNeedsWordsBeforeTheToolOfItsName) {
    EXPECT_EQ(choices_matching("rotate")[0].operation, find_operation("rotate").value());
    EXPECT_NE(choices_matching("wireframe")[0].command, nullptr);
}

TEST(Palette, NeedsEachWordInAnyOrderAndCase) {
    EXPECT_THAT(choices_matching("GRID instances"),
                ElementsAre(testing::Field(&Palette::Choice::operation, find_operation("copies").value())));
    EXPECT_THAT(choices_matching("grid xylophone"), IsEmpty());
}

} // namespace
} // namespace rigscope::ui
