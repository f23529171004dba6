#include "import/gltf/item.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace rigscope::gltf {

Item::Item(const Json* json, std::string place)
    : json_(json != nullptr && json->is_null() ? nullptr : json), place_(std::move(place)) {}

const Json& Item::json() const {
    if (json_ == nullptr)
        refuse("it is missing");
    return *json_;
}

Item Item::operator[](std::string_view key) const {
    const Json* member = nullptr;
    if (json_ != nullptr) {
        if (!json_->is_object())
            refuse("it must be an object");
        if (const auto found = json_->find(key); found != json_->end())
            member = &*found;
    }
    return {member, (place_.empty() ? place_ : place_ + '.') + std::string(key)};
}

std::vector<std::string> Item::keys() const {
    std::vector<std::string> names;
    if (json_ == nullptr)
        return names;
    if (!json_->is_object())
        refuse("it must be an object");
    for (const auto& member : json_->items())
        names.push_back(member.key());
    return names;
}

size_t Item::size() const {
    if (json_ != nullptr && !json_->is_array())
        refuse("it must be a list");
    return json_ == nullptr ? 0 : json_->size();
}

Item Item::at(size_t index) const {
    return {index < size() ? &(*json_)[index] : nullptr, place_ + '[' + std::to_string(index) + ']'};
}

std::vector<Item> Item::items() const {
    std::vector<Item> all(size());
    for (size_t i = 0; i < all.size(); ++i)
        all[i] = at(i);
    return all;
}

std::vector<float> Item::numbers() const {
    std::vector<float> all(size());
    for (size_t i = 0; i < all.size(); ++i)
        all[i] = (*json_)[i].is_number() ? (*json_)[i].get<float>() : at(i).number(0);
    return all;
}

uint64_t Item::whole(std::optional<uint64_t> fallback) const {
    constexpr double largest = 0x1p53; // so that a sum of a few cannot overflow
    if (json_ == nullptr && fallback)
        return *fallback;
    const double value = json().is_number() ? json().get<double>() : -1;
    if (value < 0 || value > largest || value != std::floor(value))
        refuse("it must be a whole number, from 0 to 2^53");
    return static_cast<uint64_t>(value);
}

size_t Item::index_in(const Item& list) const {
    const uint64_t index = whole();
    if (index >= list.size())
        refuse("there is no {}[{}]", list.place(), index);
    return index;
}

float Item::number(float fallback) const {
    if (json_ != nullptr && !json_->is_number())
        refuse("it must be a number");
    return json_ == nullptr ? fallback : json_->get<float>();
}

bool Item::flag(bool fallback) const {
    if (json_ != nullptr && !json_->is_boolean())
        refuse("it must be true or false");
    return json_ == nullptr ? fallback : json_->get<bool>();
}

std::string Item::text(std::string_view fallback) const {
    if (json_ != nullptr && !json_->is_string())
        refuse("it must be a string");
    return json_ == nullptr ? std::string(fallback) : json_->get<std::string>();
}

void Item::fill(float* numbers, size_t count) const {
    if (json_ != nullptr && size() != count)
        refuse("it must have {} numbers", count);
    std::ranges::copy(this->numbers(), numbers);
}

} // namespace rigscope::gltf
