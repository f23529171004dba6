#include "image/gif.h"

#include <gif_lib.h>
#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

namespace rigscope {
namespace {

constexpr glm::vec3 most_levels(31, 63, 31);

glm::vec3 color_of(uint16_t packed) {
    return glm::vec3(packed >> 11U, packed >> 5U & 63U, packed & 31U) * 255.0F / most_levels;
}

struct ColorBox {
    std::span<uint16_t> colors;
    glm::dvec3 mean{0};
    glm::dvec3 spread{0};

    ColorBox(std::span<uint16_t> members, std::span<const size_t> histogram) : colors(members) {
        double total = 0;
        for (const uint16_t color : colors) {
            const double weight =
                std::sqrt(static_cast<double>(histogram[color])); // the background must not take them all
            mean += glm::dvec3(color_of(color)) * weight;
            spread += glm::dvec3(color_of(color) * color_of(color)) * weight;
            total += weight;
        }
        mean /= std::max(total, 1.0);
        spread = colors.size() > 1 ? spread - mean * mean * total : glm::dvec3(0);
    }

    int widest_axis() const { return spread.r > std::max(spread.g, spread.b) ? 0 : spread.g > spread.b ? 1 : 2; }
};

/// Heckbert, "Color Image Quantization for Frame Buffer Display" (1982), cutting at the mean.
std::vector<ColorBox> cut_into_boxes(std::span<uint16_t> colors, std::span<const size_t> histogram) {
    std::vector<ColorBox> boxes{{colors, histogram}};
    while (boxes.size() < 255) {
        ColorBox& box =
            *std::ranges::max_element(boxes, {}, [](const ColorBox& each) { return each.spread[each.widest_axis()]; });
        const int axis = box.widest_axis();
        const std::span<uint16_t> upper(
            std::partition(box.colors.begin(), box.colors.end(),
                           [&](uint16_t color) { return color_of(color)[axis] < box.mean[axis]; }),
            box.colors.end());
        if (upper.empty() || upper.size() == box.colors.size())
            break;
        box = {box.colors.first(box.colors.size() - upper.size()), histogram};
        boxes.emplace_back(upper, histogram);
    }
    return boxes;
}

constexpr uint8_t clear_entry = 0;

/// Writes frames of palette entries as a GIF that loops.
class GifWriter {
public:
    GifWriter(const glm::ivec2& size, std::span<GifColorType, 256> palette, bool has_clear_pixels)
        : size_(size), has_clear_pixels_(has_clear_pixels) {
        const auto append = [](GifFileType* file, const GifByteType* data, int count) {
            static_cast<std::string*>(file->UserData)->append(data, data + count);
            return count;
        };
        file_ = EGifOpen(&bytes_, append, nullptr);
        is_sound_ = file_ != nullptr;
        if (!is_sound_)
            return;
        EGifSetGifVersion(file_, true);
        const ColorMapObject colors{.ColorCount = 256, .BitsPerPixel = 8, .Colors = palette.data()};
        constexpr std::string_view application = "NETSCAPE2.0";
        constexpr std::array<uint8_t, 3> loop_for_ever{1, 0, 0};
        note(EGifPutScreenDesc(file_, size.x, size.y, 8, clear_entry, &colors));
        note(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
        note(EGifPutExtensionBlock(file_, static_cast<int>(application.size()), application.data()));
        note(EGifPutExtensionBlock(file_, static_cast<int>(loop_for_ever.size()), loop_for_ever.data()));
        note(EGifPutExtensionTrailer(file_));
    }
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter() { EGifCloseFile(file_, nullptr); }

    void add(std::vector<uint8_t> entries, int delay_hundredths) {
        if (!is_sound_)
            return;
        const GraphicsControlBlock control{.DisposalMode = has_clear_pixels_ ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
                                           .DelayTime = delay_hundredths,
                                           .TransparentColor = has_clear_pixels_ ? clear_entry : NO_TRANSPARENT_COLOR};
        std::array<GifByteType, 4> packed{};
        const auto packed_size = static_cast<int>(EGifGCBToExtension(&control, packed.data()));
        note(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, packed_size, packed.data()));
        const auto [low, high] = part_to_draw(entries);
        note(EGifPutImageDesc(file_, low.x, low.y, high.x - low.x + 1, high.y - low.y + 1, false, nullptr));
        for (int y = low.y; is_sound_ && y <= high.y; ++y)
            note(EGifPutLine(file_, &entries[static_cast<size_t>(y) * size_.x + low.x], high.x - low.x + 1));
        previous_ = std::move(entries);
    }

    Result<std::string> finish() {
        note(EGifCloseFile(std::exchange(file_, nullptr), nullptr));
        if (!is_sound_)
            return fail("there is not enough memory to encode the GIF");
        return std::move(bytes_);
    }

private:
    void note(int status) { is_sound_ &= status == GIF_OK; }

    /// The corners of what has changed, and one pixel at least. A frame with clear pixels cannot lie over the last.
    std::pair<glm::ivec2, glm::ivec2> part_to_draw(std::span<const uint8_t> entries) const {
        if (has_clear_pixels_ || previous_.empty())
            return {glm::ivec2(0), size_ - 1};
        glm::ivec2 low = size_ - 1;
        glm::ivec2 high(0);
        for (size_t i = 0; i < entries.size(); ++i) {
            if (entries[i] != previous_[i]) {
                const glm::ivec2 place(i % size_.x, i / size_.x);
                low = glm::min(low, place);
                high = glm::max(high, place);
            }
        }
        return {glm::min(low, high), high};
    }

    glm::ivec2 size_;
    bool has_clear_pixels_;
    std::string bytes_;
    GifFileType* file_ = nullptr;
    bool is_sound_ = true;
    std::vector<uint8_t> previous_;
};

} // namespace

void GifEncoder::add(const Image& frame) {
    constexpr std::array<float, 16> bayer{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    width_ = frame.width;
    height_ = frame.height;
    std::vector<uint16_t>& packed = frames_.emplace_back(frame.pixels.size() / 4);
    for (size_t i = 0; i < packed.size(); ++i) {
        const uint8_t* const pixel = &frame.pixels[4 * i];
        const glm::uvec3 level(glm::vec3(pixel[0], pixel[1], pixel[2]) / 255.0F * most_levels +
                               bayer.at(i / width_ % 4 * 4 + i % width_ % 4) / 16);
        packed[i] = pixel[3] < 128 ? 0 : static_cast<uint16_t>(std::max(level.r << 11U | level.g << 5U | level.b, 1U));
        ++histogram_[packed[i]];
    }
}

Result<std::string> GifEncoder::encode(double frames_per_second) const {
    if (frames_.empty())
        return fail("a GIF needs one frame at least");
    std::vector<uint16_t> used;
    for (size_t color = 1; color < histogram_.size(); ++color) {
        if (histogram_[color] > 0)
            used.push_back(static_cast<uint16_t>(color));
    }
    std::array<GifColorType, 256> palette{};
    std::vector<uint8_t> entry_of(histogram_.size());
    uint8_t last_entry = clear_entry;
    for (const ColorBox& box : cut_into_boxes(used, histogram_)) {
        const glm::u8vec3 mean(glm::round(box.mean));
        palette.at(++last_entry) = {mean.r, mean.g, mean.b};
        for (const uint16_t color : box.colors)
            entry_of[color] = last_entry;
    }

    GifWriter writer({width_, height_}, palette, histogram_[0] > 0);
    // Delays are in hundredths of a second, and viewers slow down any under two.
    const auto hundredths = [&](size_t frame) {
        return std::round(100 * static_cast<double>(frame) / frames_per_second);
    };
    for (size_t i = 0; i < frames_.size(); ++i) {
        std::vector<uint8_t> entries(frames_[i].size());
        std::ranges::transform(frames_[i], entries.begin(), [&](uint16_t color) { return entry_of[color]; });
        writer.add(std::move(entries), static_cast<int>(std::clamp(hundredths(i + 1) - hundredths(i), 2.0, 65535.0)));
    }
    return writer.finish();
}

} // namespace rigscope
