#include "import/gltf/meshopt.h"

#include <meshoptimizer.h>

// The library asserts what it needs of strides and counts, so each is checked first.
namespace rigscope::gltf {
namespace {

void undo_filter(const Item& filter, std::string& bytes, size_t count, size_t stride) {
    const std::string name = filter.text("NONE");
    if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    else if (name == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    else if (name == "EXPONENTIAL" && stride % 4 == 0)
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    else if (name != "NONE")
        filter.refuse("there is no filter '{}' for a stride of {}", name, stride);
}

} // namespace

uint64_t meshopt_inflated_size(const Item& packing, std::string_view bytes) {
    constexpr uint64_t longest_stride = 256;
    constexpr uint64_t best_ratio = 64; // two bits for sixteen bytes that repeat
    const uint64_t stride = packing["byteStride"].whole();
    const uint64_t count = packing["count"].whole();
    if (stride == 0 || stride > longest_stride)
        packing["byteStride"].refuse("it must be 1 to {}", longest_stride);
    if (count * stride > best_ratio * bytes.size())
        packing.refuse("{} bytes cannot hold {} elements", bytes.size(), count);
    return count * stride;
}

std::string inflate_meshopt(const Item& packing, std::string_view bytes) {
    std::string inflated(meshopt_inflated_size(packing, bytes), '\0');
    const size_t stride = packing["byteStride"].whole();
    const size_t count = packing["count"].whole();
    const std::string mode = packing["mode"].text();
    const bool fits_indices = stride == 2 || stride == 4;
    const auto decode = [&](const auto& decoder) {
        const auto* const data = reinterpret_cast<const unsigned char*>(bytes.data());
        if (decoder(inflated.data(), count, stride, data, bytes.size()) != 0)
            packing.refuse("its data is damaged");
    };
    using Decoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
    if (mode == "ATTRIBUTES" && stride % 4 == 0)
        decode(Decoder{meshopt_decodeVertexBuffer});
    else if (mode == "TRIANGLES" && fits_indices && count % 3 == 0)
        decode(Decoder{meshopt_decodeIndexBuffer});
    else if (mode == "INDICES" && fits_indices)
        decode(Decoder{meshopt_decodeIndexSequence});
    else
        packing.refuse("there is no mode '{}' for {} elements with a stride of {}", mode, count, stride);
    undo_filter(packing["filter"], inflated, count, stride);
    return inflated;
}

} // namespace rigscope::gltf
