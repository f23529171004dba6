#pragma once

#include <gmock/gmock.h>

namespace rigscope {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::UnorderedElementsAre;

} // namespace rigscope
