#include "libgen/draw/overview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libgen/core/error.hpp"
#include "libgen/core/text.hpp"
#include "libgen/draw/dungeon/layers.hpp"
#include "libgen/draw/dungeon/symbols.hpp"
#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/rooms.hpp"

namespace deadfall {
namespace draw {
namespace {

// Squares are sized to fill a screen, unless that would make them too small to read or absurdly large.
constexpr Pixel screen_px{1560, 1400};
constexpr double least_readable_square_px = 12;
constexpr double largest_square_px = 40;
// Screens are wide, so floors stand in one row even if their squares are then a little smaller.
constexpr double one_row_bonus = 1.2;
constexpr double heading_px = 30;
constexpr double gutter_px = 14;

// Floors in rows, lowest first.
struct Arrangement {
    int columns = 1;
    int rows = 1;
    double square_px = 0;

    [[nodiscard]] Pixel corner_of(int floor, Pixel pitch) const {
        const int row = floor / columns;
        return {(floor % columns) * pitch.x, row * pitch.y};
    }
};

// The one with the largest squares that fits `room`, where each floor needs `trim` beside its squares.
Arrangement arranged(const Dungeon& dungeon, Pixel room, Pixel trim) {
    if (dungeon.width() == 0 || dungeon.depth() == 0) throw Error("a dungeon with no floors cannot be drawn");
    const int floors = dungeon.floor_count();
    Arrangement best;
    double best_merit = 0;
    for (int columns = 1; columns <= floors; ++columns) {
        const int rows = (floors + columns - 1) / columns;
        const double square_px = std::min({(room.x / columns - trim.x) / dungeon.width(),
                                           (room.y / rows - trim.y) / dungeon.depth(), largest_square_px});
        const double merit = rows == 1 ? square_px * one_row_bonus : square_px;
        if (merit <= best_merit) continue;
        best = {columns, rows, square_px};
        best_merit = merit;
    }
    // Whole pixels keep the walls sharp.
    if (best.square_px > 1) best.square_px = std::floor(best.square_px);
    return best;
}

std::string summary_of(const Dungeon& dungeon) {
    std::size_t vents = 0;
    std::size_t ambushes = 0;
    for (const Duct& duct : dungeon.ducts) {
        if (!vent_of(dungeon, duct)) continue;
        ++vents;
        if (!duct.ambush.names.empty()) ++ambushes;
    }
    return fmt::format("{} of {} × {} squares, {}, {}, {}, {}, {}", counted(dungeon.floors.size(), "floor"),
                       dungeon.width(), dungeon.depth(), counted(find_rooms(dungeon).list.size(), "room"),
                       counted(dungeon.packs.size(), "pack"), counted(dungeon.ducts.size(), "duct"),
                       counted(vents, "vent"), counted(ambushes, "ambush", "ambushes"));
}

}  // namespace
}  // namespace draw

Picture overview_of(const Dungeon& dungeon, const OverviewOptions& options) {
    using namespace draw;
    constexpr double narrowest_floor_px = 110;  // of its heading
    const Pixel trim{axis_left_px + gutter_px, heading_px + axis_below_px};
    Arrangement layout = arranged(dungeon, screen_px, trim);
    if (layout.square_px < least_readable_square_px) {
        layout = arranged(dungeon, {largest_body_px, largest_body_px}, trim + Pixel{narrowest_floor_px, 0});
        layout.square_px = std::min(layout.square_px, least_readable_square_px);
    }
    const Pixel pitch = trim + Pixel{std::max(narrowest_floor_px, dungeon.width() * layout.square_px),
                                     dungeon.depth() * layout.square_px};

    std::vector<std::string> subtitles{summary_of(dungeon)};
    const Walk walk = options.route ? walk_of(dungeon) : Walk();
    if (options.route) subtitles.push_back(walk_text(dungeon, walk));
    Legend legend;
    std::vector<Plot> plots = dungeon_plots(dungeon, walk, layout.square_px, legend);
    const Pixel body{layout.columns * pitch.x - gutter_px, layout.rows * pitch.y};
    const Pixel inset{axis_left_px, heading_px};
    const Pixel after_last = layout.corner_of(dungeon.floor_count(), pitch) + inset;
    const std::string& title = options.title.empty() ? dungeon.name : options.title;
    Page page({.title = title.empty() ? "Dungeon" : title,
               .subtitles = std::move(subtitles),
               .legend = legend.entries,
               .body_width_px = body.x,
               .body_height_px = body.y,
               .px_per_m = layout.square_px / dungeon.square_m,
               .spare = {after_last.x, after_last.y, body.x, body.y}});
    std::size_t labels_left_out = 0;
    int floor = 0;
    for (Plot& plot : plots) {
        const Pixel corner = page.origin() + layout.corner_of(floor, pitch) + inset;
        page.canvas().text(corner - Pixel{0, 14}, fmt::format("Floor {}", floor++), {{15, true}});
        mount(page.canvas(), std::move(plot).labelled(labels_left_out), corner,
              {Vec2{0.5, 0.5} * dungeon.square_m, dungeon.square_m, 1});
    }
    std::vector<std::string> notes = crowding_note(labels_left_out);
    notes.insert(notes.begin(),
                 fmt::format("Coordinates are squares of {} m: x across, z down.", decimal(dungeon.square_m)));
    return std::move(page).finished(notes);
}

Picture thumbnail_of(const Dungeon& dungeon, int side_px) {
    using namespace draw;
    constexpr double rule_px = 2;
    constexpr double least_side_px = 24;
    const double side = std::clamp<double>(side_px, least_side_px, largest_body_px) + rule_px;
    const Arrangement layout = arranged(dungeon, {side, side}, {rule_px + 1, rule_px + 1});
    Legend unused;
    std::vector<Plot> plots = dungeon_plots(dungeon, walk_of(dungeon), layout.square_px, unused);
    const Pixel pitch{plots.front().view.box.right + rule_px, plots.front().view.box.bottom + rule_px};
    Canvas canvas(static_cast<int>(layout.columns * pitch.x - rule_px),
                  static_cast<int>(layout.rows * pitch.y - rule_px), mixed(rock_colour, ink, 0.8));
    int floor = 0;
    for (Plot& plot : plots) {
        const Pixel corner = layout.corner_of(floor++, pitch);
        canvas.paste(std::move(plot).unlabelled(), static_cast<int>(corner.x), static_cast<int>(corner.y));
    }
    return std::move(canvas).finished();
}

}  // namespace deadfall
