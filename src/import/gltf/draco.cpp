#include "import/gltf/draco.h"

#include "import/limits.h"

#include <draco/compression/decode.h>

namespace rigscope::gltf {
namespace {

Component component_of_draco(draco::DataType type, const Item& id) {
    switch (type) {
    case draco::DT_INT8: return Component::Byte;
    case draco::DT_UINT8: return Component::UnsignedByte;
    case draco::DT_INT16: return Component::Short;
    case draco::DT_UINT16: return Component::UnsignedShort;
    case draco::DT_INT32: // encoders use it for joints, which are never negative
    case draco::DT_UINT32: return Component::UnsignedInt;
    case draco::DT_FLOAT32: return Component::Float;
    default: id.refuse("its numbers are of a type that glTF does not have");
    }
}

std::unique_ptr<draco::Mesh> decode_draco(std::string_view bytes, const Item& packing) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    try {
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok())
            packing.refuse("its data is damaged ({})", decoded.status().error_msg_string());
        return std::move(decoded).value();
    } catch (const std::length_error&) {
        packing.refuse("its data is damaged");
    }
}

} // namespace

DracoPrimitive::DracoPrimitive(File& file, const Item& packing) {
    const std::unique_ptr<draco::Mesh> mesh = decode_draco(file.view(packing["bufferView"]), packing);
    limits::check(limits::points, mesh->num_points());
    limits::check(limits::corners, uint64_t{3} * mesh->num_faces());
    file.count_input(3 * sizeof(uint32_t) * mesh->num_faces());
    corners_.reserve(size_t{3} * mesh->num_faces());
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
        for (const draco::PointIndex& point : mesh->face(face))
            corners_.push_back(point.value());
    }

    for (const std::string& name : packing["attributes"].keys()) {
        const Item id = packing["attributes"][name];
        const draco::PointAttribute* const source =
            id.whole() <= UINT32_MAX ? mesh->GetAttributeByUniqueId(static_cast<uint32_t>(id.whole())) : nullptr;
        if (source == nullptr)
            id.refuse("the Draco data has no such attribute");
        auto& [bytes, elements] = attributes_[name];
        elements = {.count = mesh->num_points(),
                    .width = static_cast<size_t>(source->num_components()),
                    .component = component_of_draco(source->data_type(), id)};
        elements.stride = elements.width * size_of(elements.component);
        file.count_input(elements.count * elements.stride);
        bytes.resize(elements.count * elements.stride);
        for (draco::PointIndex point(0); point < mesh->num_points(); ++point) {
            const draco::AttributeValueIndex value = source->mapped_index(point);
            if (value.value() >= source->size())
                id.refuse("its Draco data is damaged");
            std::memcpy(&bytes[point.value() * elements.stride], source->GetAddress(value), elements.stride);
        }
        elements.bytes = bytes.data();
    }
}

const Elements* DracoPrimitive::attribute(const std::string& name) const {
    const auto found = attributes_.find(name);
    return found == attributes_.end() ? nullptr : &found->second.elements;
}

} // namespace rigscope::gltf
