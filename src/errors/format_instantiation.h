#pragma once

#include <format>

// In C++23, libstdc++ 16 compiles the whole implementation of std::format into each translation unit that calls it,
// which takes about 4 s. Through the precompiled header, this declaration leaves that to format_instantiation.cpp.
// It names an internal function, so it is limited to the one release that is known to have it.
#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE == 16
#define RIGSCOPE_FORMAT_INSTANTIATION                                                                                  \
    template std::__format::_Sink_iter<char> std::__format::__do_vformat_to<char, 1>(                                  \
        std::__format::_Sink_iter<char>, std::string_view, std::format_context&)
extern RIGSCOPE_FORMAT_INSTANTIATION;
#endif
