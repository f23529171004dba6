#include "import/fbx/takes.h"

#include "base/text.h"
#include "import/fbx/curves.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace rigscope::fbx {
namespace {

/// What a property holds without curves. It serves for the components that a take does not give.
CurvedVector stored_value(const Object& object, std::string_view property) {
    const double missing = property == "Lcl Scaling" || property == "Visibility" ? 1 : 0;
    return {object.properties.vector(property, glm::dvec3(object.properties.number(property, missing)))};
}

/// "X" and "d|X" are the first component, and so is a number's only one.
int component_of(std::string_view name) {
    if (name.starts_with("d|"))
        name.remove_prefix(2);
    return name == "Y" ? 1 : name == "Z" ? 2 : 0;
}

void read_declared_range(const Record& record, Take& take) {
    for (const char* name : {"LocalTime", "ReferenceTime"}) {
        if (take.last_tick <= take.first_tick) {
            take.first_tick = record[name].number(0);
            take.last_tick = record[name].number(1);
        }
    }
}

void fall_back_on_keys(Take& take) {
    if (take.last_tick > take.first_tick)
        return;
    take.first_tick = HUGE_VAL;
    take.last_tick = -HUGE_VAL;
    for (const Layer& layer : take.layers) {
        for (const auto& entry : layer.values)
            entry.second.extend_range(take.first_tick, take.last_tick);
    }
}

// FBX 6

void read_channel(const Conversion& conversion, const Record& channel, const PropertyRef& property, Layer& layer) {
    CurvedVector value = stored_value(*property.first, property.second);
    const auto read_leaf = [&](const Record& leaf, int component) {
        value.constant[component] = leaf["Default"].number(0, value.constant[component]);
        value.curves.at(component) = read_curve(conversion.document.tree(), leaf, conversion.ticks_per_second);
    };
    read_leaf(channel, 0);
    for (const Record& leaf : channel.children) {
        if (leaf.name == "Channel")
            read_leaf(leaf, component_of(leaf.text()));
    }
    layer.values[property] = std::move(value);
}

void read_channels(const Conversion& conversion, const Record& owner, const Object& object, Layer& layer) {
    static const std::map<std::string_view, std::string> transform_names{
        {"T", "Lcl Translation"}, {"R", "Lcl Rotation"}, {"S", "Lcl Scaling"}};
    for (const Record& channel : owner.children) {
        if (channel.name != "Channel")
            continue;
        if (channel.text() == "Transform")
            read_channels(conversion, channel, object, layer);
        else if (owner.name == "Channel" && transform_names.contains(channel.text()))
            read_channel(conversion, channel, {&object, transform_names.at(channel.text())}, layer);
        else
            read_channel(conversion, channel, {&object, conversion.document.tree().unescaped(channel.text())}, layer);
    }
}

Take read_version_6_take(Conversion& conversion, const Record& record) {
    Take take{.name = conversion.document.tree().unescaped(record.text()), .layers = {Layer{}}};
    for (const Record& animated : record.children) {
        const Object* const object = (animated.name == "Model" || animated["Channel"]) && !animated.values.empty()
                                         ? conversion.document.find(animated.values[0])
                                         : nullptr;
        if (object != nullptr)
            read_channels(conversion, animated, *object, take.layers[0]);
        else if (animated.name == "Model")
            conversion.draft.warn("channel-without-bone",
                                  std::format("clip '{}': dropped the channels of '{}', which the file does not have",
                                              take.name, animated.text().substr(0, animated.text().find('\0'))));
    }
    read_declared_range(record, take);
    return take;
}

// FBX 7

CurvedVector read_curve_node(const Conversion& conversion, const Object& node, const Link& owner) {
    CurvedVector value = stored_value(*owner.object, owner.property);
    for (const Record& row : node.record["Properties70"].children) {
        if (row.text().starts_with("d|"))
            value.constant[component_of(row.text())] = node.properties.number(row.text(), 0);
    }
    for (const Link& link : node.children) {
        std::shared_ptr<const Curve>& curve = value.curves.at(component_of(link.property));
        if (link.object->kind == "AnimationCurve" && !curve)
            curve = read_curve(conversion.document.tree(), link.object->record, conversion.ticks_per_second);
    }
    return value;
}

Layer read_layer(const Conversion& conversion, const Object& object) {
    using Mode = LayerBlend::Mode;
    const Properties& properties = object.properties;
    const double mode = properties.number("BlendMode", 0);
    Layer layer{{mode == 1   ? Mode::Replace
                 : mode == 2 ? Mode::Mix
                             : Mode::Add,
                 properties.number("RotationAccumulationMode", 0) == 0,
                 properties.number("ScaleAccumulationMode", 0) == 0,
                 {glm::dvec3(properties.number("Weight", 100))}}};
    std::vector<std::pair<const Object*, const Link*>> driven;
    for (const Object* node : object.children_of("AnimationCurveNode")) {
        for (const Link& owner : node->parents) {
            if (owner.object == &object && owner.property == "Weight")
                layer.blend.weight_percent = read_curve_node(conversion, *node, owner);
            else if (!owner.property.empty())
                driven.emplace_back(node, &owner);
        }
    }
    std::vector<CurvedVector> values(driven.size());
    tbb::parallel_for(size_t{0}, driven.size(),
                      [&](size_t i) { values[i] = read_curve_node(conversion, *driven[i].first, *driven[i].second); });
    for (size_t i = 0; i < driven.size(); ++i) {
        const Link& owner = *driven[i].second;
        layer.values.emplace(PropertyRef{owner.object, conversion.document.tree().unescaped(owner.property)},
                             std::move(values[i]));
    }
    return layer;
}

void warn_of_loose_curves(const Object& layer, const std::string& take_name, Draft& draft) {
    const auto drives_nothing = [](const Object* node) {
        return (node->name == "T" || node->name == "R" || node->name == "S") &&
               node->first_child("AnimationCurve") != nullptr &&
               std::ranges::all_of(node->parents, [](const Link& link) { return link.property.empty(); });
    };
    if (const auto count =
            static_cast<size_t>(std::ranges::count_if(layer.children_of("AnimationCurveNode"), drives_nothing));
        count > 0)
        draft.warn("channel-without-bone",
                   std::format("clip '{}': dropped {} for bones that the file does not have", take_name,
                               counted(count, "channel")),
                   count);
}

Take read_stack(Conversion& conversion, const Object& stack) {
    Take take{stack.name, stack.properties.number("LocalStart", 0), stack.properties.number("LocalStop", 0)};
    const Tree& tree = conversion.document.tree();
    for (const Record& record : tree.root["Takes"].children) {
        if (record.name == "Take" && tree.unescaped(record.text()) == stack.name)
            read_declared_range(record, take);
    }
    const std::vector<const Object*> layers = stack.children_of("AnimationLayer");
    const auto is_solo = [](const Object* layer) { return layer->properties.number("Solo", 0) != 0; };
    const bool any_solo = std::ranges::any_of(layers, is_solo);
    for (const Object* layer : layers) {
        warn_of_loose_curves(*layer, take.name, conversion.draft);
        if (layer->properties.number("Mute", 0) == 0 && (!any_solo || is_solo(layer) || layer == layers[0]))
            take.layers.push_back(read_layer(conversion, *layer));
    }
    return take;
}

} // namespace

std::vector<Take> read_takes(Conversion& conversion) {
    std::vector<Take> takes;
    for (const Object& object : conversion.document.objects()) {
        if (object.kind == "AnimationStack")
            takes.push_back(read_stack(conversion, object));
    }
    for (const Record& record : conversion.document.tree().root["Takes"].children) {
        if (record.name == "Take" && (record["Model"] || record["Material"] || record["Texture"]))
            takes.push_back(read_version_6_take(conversion, record));
    }
    std::ranges::for_each(takes, fall_back_on_keys);
    return takes;
}

} // namespace rigscope::fbx
