#include "ui/panels/file_cell.h"

#include "base/files.h"
#include "base/text.h"
#include "ui/toolkit/widgets.h"

#include <format>

namespace rigscope::ui {
namespace {

/// What a file does not have is left out.
std::string file_facts(const FileSummary& summary, bool is_brief) {
    std::vector<std::string> facts;
    const auto add = [&](size_t count, std::string_view what) {
        if (count > 0)
            facts.push_back(counted(count, what));
    };
    add(summary.clips, "clip");
    add(summary.bones, "bone");
    if (is_brief && summary.triangles >= 1000)
        facts.push_back(std::format("{}k tris", (summary.triangles + 500) / 1000));
    else
        add(summary.triangles, is_brief ? "tri" : "triangle");
    if (!is_brief) {
        add(summary.errors, "error");
        add(summary.warnings, "warning");
    }
    return join(facts, ", ");
}

bool is_bad_file(const FileCell& cell) {
    return cell.summary != nullptr && !cell.summary->problem.empty();
}

void draw_thumbnail(const FileCell& cell, const glm::vec2& low, float side) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(im(low), im(low + side), color::control, px(4));
    if (cell.thumbnail != nullptr)
        return cell.thumbnail->draw(low, low + side);
    const char* const mark = is_bad_file(cell) ? icon::warning : icon::mesh;
    draw_text(low + (side - glm::vec2(text_width(mark), ImGui::GetTextLineHeight())) / 2.0F, low.x + side,
              is_bad_file(cell) ? color::error : color::faint, mark);
}

/// Against `right`. Returns where they begin.
float draw_finding_counts(const FileCell& cell, float right, float top) {
    if (cell.summary == nullptr)
        return right;
    for (const auto& [count, tint] :
         {std::pair(cell.summary->warnings, color::dim), {cell.summary->errors, color::error}}) {
        if (count == 0)
            continue;
        const std::string text = std::format("{} {}", icon::warning, count);
        draw_text({right - text_width(text), top}, right, tint, text);
        right -= text_width(text) + px(6);
    }
    return right;
}

/// The file's own name, and its subfolder as far as that fits.
void draw_file_name(const FileCell& cell, const glm::vec2& start, float right) {
    const std::string_view whole = cell.file.name;
    const size_t slash = whole.rfind('/');
    const std::string_view name = whole.substr(slash + 1);
    draw_text(start, right, color::text, name);
    const float rest = start.x + text_width(name) + px(8);
    if (slash != std::string_view::npos && right - rest > px(28))
        draw_text({rest, start.y}, right, color::dim, whole.substr(0, slash));
}

void draw_file_facts(const FileCell& cell, const glm::vec2& start, float right) {
    if (is_bad_file(cell))
        draw_text(start, right, color::error, cell.summary->problem);
    else if (cell.summary != nullptr)
        draw_text(start, right, color::dim, file_facts(*cell.summary, true));
}

} // namespace

void draw_file_row(const FileCell& cell) {
    const float margin = px(3);
    const float side = cell.high.y - cell.low.y - 2 * margin;
    const glm::vec2 middle(cell.low.x + side + 3 * margin, (cell.low.y + cell.high.y) / 2);
    const float top = middle.y - ImGui::GetTextLineHeight() - px(1);
    draw_thumbnail(cell, cell.low + margin, side);
    draw_file_name(cell, {middle.x, top}, draw_finding_counts(cell, cell.high.x - margin, top));
    draw_file_facts(cell, {middle.x, middle.y + px(1)}, cell.high.x);
}

float file_tile_text_height() {
    return 2 * ImGui::GetTextLineHeight() + px(12);
}

void draw_file_tile(const FileCell& cell) {
    const glm::vec2 low = cell.low + px(6);
    const float right = cell.high.x - px(6);
    const float top = low.y + right - low.x + px(5);
    draw_thumbnail(cell, low, right - low.x);
    draw_finding_counts(cell, right - px(6), low.y + px(4));
    draw_file_name(cell, {low.x, top}, right);
    draw_file_facts(cell, {low.x, top + ImGui::GetTextLineHeight() + px(2)}, cell.high.x);
}

void file_tooltip(const FileCell& cell) {
    if (cell.summary == nullptr)
        tooltip(cell.file.name);
    else
        tooltip(std::format("{}: {}", cell.file.name,
                            is_bad_file(cell) ? cell.summary->problem : file_facts(*cell.summary, false)));
}

} // namespace rigscope::ui
