#pragma once

#include <string>
#include <vector>

namespace rigscope {

/// Something that an operation must know before it goes on.
struct Question {
    struct Answer {
        std::string id; ///< a call that ends in `--ID` gives it in advance
        std::string title;
    };

    std::string title;
    std::string text;
    std::vector<Answer> answers; ///< the safest first, the likeliest last
    /// The answer when no user is there. Without one the operation fails, with the text as its error.
    std::string unattended;
    std::string subject; ///< tells apart two questions of one operation that read the same
};

/// The answer that abandons the operation.
inline const Question::Answer cancel_answer{"cancel", "Cancel"};

} // namespace rigscope
