#include "libgen/draw/contact_sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/core/text.hpp"
#include "libgen/draw/tiles.hpp"

namespace deadfall {

Picture contact_sheet(std::string_view title, std::string_view subtitle, std::span<const ContactTile> tiles) {
    return draw::tiled_page({.title = std::string(title), .subtitles = {std::string(subtitle)}}, tiles);
}

namespace draw {
namespace {

constexpr double gap_px = 18;
constexpr double smallest_tile_px = 200;
constexpr double line_px = 18;
constexpr std::size_t caption_lines = 3;
constexpr Font heading_font{14, true};
constexpr Font caption_font{13};

void draw_tile(Canvas& canvas, const ContactTile& tile, const PixelBox& box) {
    canvas.clip_to(box);
    canvas.fill(box, blank_colour);
    canvas.paste(tile.picture, static_cast<int>(box.middle().x - tile.picture.width / 2.0),
                 static_cast<int>(box.middle().y - tile.picture.height / 2.0));
    canvas.clip_to(canvas.bounds());
    if (tile.picture.width == 0) canvas.text(box.middle(), "no map", {heading_font, soft_ink, Align::centre});
    canvas.stroke(closed(outline_of(box.grown(0.5))), tile.failed ? Pen{danger, 3} : Pen{soft_ink, 1});
    Pixel at{box.left, box.bottom + 14};
    canvas.text(at, shortened(tile.heading, heading_font, box.width()), {heading_font, tile.failed ? danger : ink});
    for (const std::string& line : wrapped(tile.caption, caption_font, box.width(), caption_lines)) {
        at.y += line_px;
        canvas.text(at, line, {caption_font});
    }
}

}  // namespace

std::string frame_heading(std::size_t index, double time_s) {
    return fmt::format("{}  ·  {:.2f} s", index + 1, time_s);
}

Picture tiled_page(PagePlan plan, std::span<const ContactTile> tiles, std::vector<std::string> notes) {
    PixelBox box{0, 0, smallest_tile_px, smallest_tile_px / 2};
    for (const ContactTile& tile : tiles) {
        box.right = std::clamp<double>(tile.picture.width, box.right, largest_body_px / 2);
        box.bottom = std::clamp<double>(tile.picture.height, box.bottom, largest_body_px / 2);
    }
    std::size_t lines = 0;
    for (const ContactTile& tile : tiles) {
        lines = std::max(lines, wrapped(tile.caption, caption_font, box.width(), caption_lines).size());
    }
    const Pixel pitch{box.width() + gap_px, box.height() + static_cast<double>(lines + 1) * line_px + gap_px};
    const auto count = static_cast<double>(std::max<std::size_t>(tiles.size(), 1));
    const double wanted_columns =
        box.width() > 2 * box.height() ? std::floor(std::sqrt(count)) : std::ceil(std::sqrt(count));
    const double columns = std::min(wanted_columns, std::floor(largest_body_px / pitch.x));
    const double rows = std::min(std::ceil(count / columns), std::floor(largest_body_px / pitch.y));
    plan.body_width_px = columns * pitch.x - gap_px;
    plan.body_height_px = rows * pitch.y - gap_px / 2;

    Page page(plan);
    const std::size_t shown = std::min(tiles.size(), static_cast<std::size_t>(columns * rows));
    for (std::size_t index = 0; index < shown; ++index) {
        const double row = std::floor(static_cast<double>(index) / columns);
        const Pixel corner{(static_cast<double>(index) - row * columns) * pitch.x, row * pitch.y};
        draw_tile(page.canvas(), tiles[index], box.moved(page.origin() + corner));
    }
    if (shown < tiles.size()) notes.push_back(counted(tiles.size() - shown, "more map") + " had no room.");
    return std::move(page).finished(notes);
}

}  // namespace draw
}  // namespace deadfall
