#pragma once

#include "ui/controls.h"
#include "ui/toolkit/form.h"

namespace rigscope::ui {

/// Controls for the members of one record of the document. Each shows a value, and turns a change into a `set`.
class EntryForm {
public:
    /// `id` begins the ids of its controls, and `address` those of its members. The address may be empty.
    EntryForm(Controls& controls, std::string id, std::string address)
        : controls_(controls), id_(std::move(id)), address_(std::move(address)) {}

    const std::string& id() const { return id_; }
    std::string id_of(std::string_view member) const { return std::format("{}.{}", id_, member); }
    std::string address_of(std::string_view member) const {
        return std::format("{}{}{}", address_, address_.empty() ? "" : ".", member);
    }
    template <typename Value>
    void set(std::string_view member, const Value& value) const {
        controls_.set(address_of(member), value);
    }

    // Controls that continue the line.
    void text(const char* member, std::string value, float width) const;
    void icon_switch(const char* member, const char* icon, std::string_view tip, bool value) const;
    void remove_button() const;
    /// Each choice is its word in a call, and its title.
    using Choices = std::initializer_list<std::pair<const char*, const char*>>;
    void choice(const char* member, Choices choices, int chosen, float width) const;
    void axis(int axis, float width) const;
    void signed_axis(const char* member, SignedAxis axis) const;
    void checkbox(const char* member, const char* text, bool value) const;
    template <typename Number>
    void number(const char* member, Number value, double low, double high, float width,
                std::string_view unit = {}) const {
        if (bounded_field(id_of(member), value, low, high, width, unit))
            set(member, value);
    }

    // Whole rows, with a name on the left.
    /// A typed value may lie outside the range, unless it is `bounded`.
    void slider_row(const char* member, const char* name, float value, const SliderRange& range,
                    bool bounded = true) const;
    void vector_row(const char* member, std::string_view name, glm::vec3 value, std::string_view unit = {}) const;

private:
    Controls& controls_;
    std::string id_;
    std::string address_;
};

/// Draws each entry of one of the active instance's lists with a form of its own, and a line between them.
template <typename Item, typename Draw>
void draw_entries(const Shown& shown, Controls& controls, const char* id, const char* list,
                  const std::vector<Item>& items, const Draw& draw) {
    for (size_t i = 0; i < items.size(); ++i) {
        draw(items[i], EntryForm(controls, std::format("{}.{}", id, i), shown.address_of(list, i)));
        ImGui::Separator();
    }
}

} // namespace rigscope::ui
