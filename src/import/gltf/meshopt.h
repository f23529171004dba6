#pragma once

#include "import/gltf/item.h"

// `packing` is a buffer view's EXT_meshopt_compression, and `bytes` are those that it points at.
namespace rigscope::gltf {

uint64_t meshopt_inflated_size(const Item& packing, std::string_view bytes);
std::string inflate_meshopt(const Item& packing, std::string_view bytes);

} // namespace rigscope::gltf
