#include "ui/panels/file_browser.h"

#include "base/files.h"
#include "base/text.h"
#include "os/places.h"
#include "os/process.h"
#include "platform/window.h"
#include "ui/panels/file_cell.h"
#include "ui/toolkit/widgets.h"

#include <algorithm>

namespace rigscope::ui {
namespace {

void draw_preview_bar(const std::filesystem::path& preview, Controls& controls) {
    label(std::format("Previewing {}", shown(preview.filename())), color::dim);
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (button("files.keep", "Keep", Look::Plain, half))
        controls.run("keep-preview");
    tooltip("Add its clips to the model");
    ImGui::SameLine();
    if (button("files.alone", "Open alone", Look::Plain, half))
        controls.run("open", preview);
}

void scroll_to_show(float top, float height) {
    const float lowest = top + height - ImGui::GetWindowHeight();
    ImGui::SetScrollY(std::max(std::min(ImGui::GetScrollY(), top), lowest));
}

} // namespace

void FileBrowser::draw_header(const Shown& shown, Controls& controls) const {
    const Browser& browser = shown.browser();
    if (!shown.is_open()) {
        ImGui::AlignTextToFramePadding();
        bold_label(rigscope::shown(browser.folder().has_filename() ? browser.folder().filename() : browser.folder()));
        ImGui::SameLine(0, px(14));
        if (revision_ != browser.revision())
            ImGui::SetKeyboardFocusHere();
    }
    const float room = ImGui::GetContentRegionAvail().x - icon_buttons_width(2) - px(2);
    std::string search = browser.search();
    const std::string hint = std::format("Find among {}", counted(browser.file_count(), "file"));
    if (text_field("files.search", search, hint.c_str(), std::min(room, px(320))))
        controls.run("find-files", search);
    else if (ImGui::IsItemDeactivated() && pressed_enter() && !browser.matches().empty())
        controls.run("show-file", browser.matches()[0].path);
    ImGui::SameLine(0, px(2));
    if (icon_button("files.reread", icon::rotate, std::format("Read {} again", rigscope::shown(browser.folder()))))
        controls.run("reread-folder");
    ImGui::SameLine(0, px(2));
    command_button(controls, "file.folder", icon::folder_open);
}

void FileBrowser::draw_file(const Shown& shown, Controls& controls, const Browser::File& file, const glm::vec2& size) {
    Thumbnail& thumbnail = thumbnails_[file.path];
    if (SharedSummary summary = summaries_->find(file.path); summary != thumbnail.summary) {
        const bool has_picture = summary && !summary->thumbnail.pixels.empty();
        thumbnail.texture = has_picture ? std::make_unique<Picture>(summary->thumbnail, Enlarging::Smooth) : nullptr;
        thumbnail.summary = std::move(summary);
    }
    thumbnail.is_in_view = true;

    const glm::vec2 low = vec(ImGui::GetCursorScreenPos());
    const FileCell cell{file, thumbnail.summary.get(), thumbnail.texture.get(), low, low + size};
    if (ImGui::InvisibleButton("file", im(size)))
        controls.run("show-file", file.path);
    probe::mark(std::format("files.file.{}", file.name));
    if (cell.thumbnail != nullptr)
        probe::mark(std::format("files.thumbnail.{}", file.name));
    if (const bool is_current = file.path == shown.browser().current(); is_current || ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRectFilled(im(cell.low), im(cell.high),
                                                  faded(color::accent, is_current ? 0.35F : 0.15F), px(4));
    if (shown.is_open())
        draw_file_row(cell);
    else
        draw_file_tile(cell);
    file_tooltip(cell);
}

/// Those in view, then those that scrolling will reach next.
void FileBrowser::want_around(std::span<const Browser::File> files, size_t first, size_t end) {
    constexpr size_t ahead = 100;
    constexpr size_t behind = 20;
    std::vector<std::filesystem::path> wanted;
    for (size_t i = first; i < std::min(end + ahead, files.size()); ++i)
        wanted.push_back(files[i].path);
    for (size_t back = 1; back <= std::min(first, behind); ++back)
        wanted.push_back(files[first - back].path);
    summaries_->want(std::move(wanted), end - first);
}

void FileBrowser::draw_files(const Shown& shown, Controls& controls) {
    const Browser& browser = shown.browser();
    const std::span<const Browser::File> files = browser.matches();
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    const size_t columns = shown.is_open() ? 1 : std::max<size_t>(static_cast<size_t>(width / px(190)), 1);
    glm::vec2 size(std::floor(width / static_cast<float>(columns)), std::round(px(50)));
    if (!shown.is_open())
        size.y = size.x + std::round(file_tile_text_height());
    const auto corner_of = [&](size_t i) { return size * glm::vec2(i % columns, i / columns); };

    if (search_ != browser.search() || current_ != browser.current() || width_ != width ||
        revision_ != browser.revision()) {
        const auto current = std::ranges::find(files, browser.current(), &Browser::File::path);
        if (current != files.end())
            scroll_to_show(corner_of(current - files.begin()).y, size.y);
        else if (width_ == width)
            ImGui::SetScrollY(0);
        search_ = browser.search();
        current_ = browser.current();
        width_ = width;
    }

    const auto files_above = [&](float rows) { return std::min(static_cast<size_t>(rows) * columns, files.size()); };
    const size_t first = files_above(std::max(ImGui::GetScrollY(), 0.0F) / size.y);
    const size_t end = files_above(std::ceil((ImGui::GetScrollY() + ImGui::GetWindowHeight()) / size.y));
    for (size_t i = first; i < end; ++i) {
        const IdScope id(static_cast<int>(i));
        ImGui::SetCursorPos(im(corner_of(i)));
        draw_file(shown, controls, files[i], size);
    }
    want_around(files, first, end);
    if (files.empty())
        return paragraph(browser.file_count() == 0 ? "This folder holds no models." : "No file matches.", color::dim);
    ImGui::SetCursorPos({0, corner_of(files.size() - 1).y});
    ImGui::Dummy(im(size));
}

void FileBrowser::draw(const Shown& shown, Controls& controls) {
    if (!summaries_)
        summaries_.emplace(os::cache_folder() / "summaries", Window::wake, os::this_program());
    if (revision_ != shown.browser().revision())
        summaries_->forget();
    was_drawn_ = true;
    draw_header(shown, controls);
    const std::filesystem::path preview = shown.preview();
    const float bar = ImGui::GetTextLineHeightWithSpacing() + ImGui::GetFrameHeightWithSpacing();
    ImGui::BeginChild("files", {0, preview.empty() ? 0 : -bar});
    draw_files(shown, controls);
    ImGui::EndChild();
    if (!preview.empty())
        draw_preview_bar(preview, controls);
    revision_ = shown.browser().revision();
}

void FileBrowser::end_frame() {
    if (!std::exchange(was_drawn_, false) && summaries_)
        summaries_->want({}, 0);
    std::erase_if(thumbnails_, [](const auto& entry) { return !entry.second.is_in_view; });
    for (auto& [path, thumbnail] : thumbnails_)
        thumbnail.is_in_view = false;
}

} // namespace rigscope::ui
