#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rigscope {

/// The words of a name, in lower case. They part at punctuation, in camel case, and between letters and digits:
/// "rig:LHipJoint_01" has rig, l, hip, joint and 01.
std::vector<std::string> words_of_name(std::string_view name);

/// What was typed into a search field. A name matches if it holds that text, or else each of its words, in any order
/// and letter case. A number, or a word of one or two letters, must begin a word of the name.
class WordSearch {
public:
    explicit WordSearch(std::string_view typed);

    /// `synonym` is one more word, in lower case, that the name answers to.
    bool matches(std::string_view name, std::string_view synonym = {}) const;

private:
    std::string typed_;
    std::vector<std::string> words_;
};

} // namespace rigscope
