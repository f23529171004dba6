#pragma once

#include <bit>
#include <string>

namespace rigscope {

struct FbxEncoding {
    int version = 7400;
    std::endian order = std::endian::little;
    bool deflated = false;
};

/// The binary twin of an ASCII FBX file.
std::string binary_fbx(std::string_view ascii, const FbxEncoding& encoding);

} // namespace rigscope
