#include "base/files.h"
#include "document/opening.h"
#include "ui/panels/panels.h"
#include "ui/toolkit/form.h"

namespace rigscope::ui {

void draw_missing_files(const Shown& shown, Controls& controls) {
    constexpr size_t most_rows = 20;
    const std::vector<Error> problems = shown.resolver().problems();
    if (problems.empty() || !section("Missing files", problems.size()))
        return;
    paragraph("What uses them is kept, and saved with the scene.", color::dim);

    std::set<std::filesystem::path> missing;
    const InstanceFiles* last = nullptr;
    for (const Shared<InstanceEntry>& entry : shown.document().instances) {
        if (last == nullptr || *last != entry->files) // copies stand together
            missing.insert(first_missing_file(entry->files).value_or(""));
        last = &entry->files;
    }
    missing.erase("");
    size_t number = 0;
    for (const std::filesystem::path& path : missing) {
        const std::string id = std::format("missing.{}", number++);
        button(id, std::format("{} {}", icon::warning, rigscope::shown(path.filename())), Look::Link,
               share_of_line() - px(86));
        tooltip(rigscope::shown(path));
        ImGui::SameLine();
        if (button(id + ".locate", "Locate…", Look::Lit, px(80)))
            controls.run("locate", path);
    }
    if (missing.size() < problems.size())
        paragraph("A file that is there but cannot be read comes back by itself once it is mended.", color::dim);

    const std::vector<int>& absent = shown.resolver().missing_instances();
    if (!absent.empty())
        paragraph("Or delete the instances that are not shown:", color::dim);
    for (size_t i = 0; i < std::min(absent.size(), most_rows); ++i) {
        const std::string id = std::format("absent.{}", i);
        button(id, shown.document().instances[absent[i]]->name, Look::Link, share_of_line(1, 1));
        if (remove_button(id))
            controls.run("remove-instance", absent[i]);
    }
}

} // namespace rigscope::ui
