#include "libgen/draw/dungeon/layers.hpp"

#include <algorithm>
#include <map>

#include "libgen/draw/dungeon/floor_plots.hpp"
#include "libgen/draw/dungeon/labels.hpp"
#include "libgen/draw/dungeon/symbols.hpp"
#include "libgen/dungeon/ducts.hpp"

namespace deadfall::draw {
namespace {

// Below this size of a square, lines between squares would be noise.
constexpr double least_ruled_square_px = 9;

void stroke_overhead(Canvas& canvas, const Line& line, double width_px) {
    const double dash_px = std::max(width_px, 2.0);
    canvas.stroke(line, {deep_duct_colour, width_px * 0.9, dash_px * 0.9, dash_px * 1.7});
    canvas.stroke(line, {duct_colour, width_px * 0.5, dash_px * 0.9, dash_px * 1.7});
}

}  // namespace

void FloorPlots::draw_tiles() {
    for_each_open_square([&](Square at, Tile tile) {
        Plot& plot = plot_of(at.floor);
        const PixelBox box = box_round(pixel_of(at), square_px_ / 2, square_px_ / 2);
        plot.canvas.fill(box, is_room(tile) ? room_colour : corridor_colour);
        if (!is_room(tile)) plot.labels.avoid(box.grown(-1));
        if (square_px_ < least_ruled_square_px || !is_room(tile)) return;
        constexpr Colour rule = mixed(room_colour, door_colour, 0.11);
        if (is_room(dungeon_.tile(at + Cell{-1, 0})))
            plot.canvas.fill(PixelBox{box.left, box.top, box.left + 1, box.bottom}, rule);
        if (is_room(dungeon_.tile(at + Cell{0, -1})))
            plot.canvas.fill(PixelBox{box.left, box.top, box.right, box.top + 1}, rule);
    });
    legend_.explain("Room", on_patch(rock_colour,
                                     [](Canvas& canvas, Pixel at) { canvas.fill(box_round(at, 13, 7), room_colour); }));
    legend_.explain("Corridor", on_patch(rock_colour, [](Canvas& canvas, Pixel at) {
                        canvas.fill(box_round(at, 16, 4), corridor_colour);
                    }));
}

void FloorPlots::draw_furniture() {
    const auto paint = [](Canvas& canvas, const PixelBox& box, Colour colour) {
        canvas.fill(box.grown(0.3), mixed(colour, ink, 0.4));
        canvas.fill(box.grown(-0.6), colour);
    };
    for (const Furniture& piece : dungeon_.furniture) {
        if (!dungeon_.contains(piece.at)) continue;
        Plot& plot = plot_of(piece.at.floor);
        const Footprint area = dungeon_.footprint(piece);
        const PixelBox box = plot.box(area.min, area.max);
        const bool chest = piece.kind == "chest";
        const Colour colour = chest ? chest_colour : furniture_colour;
        paint(plot.canvas, chest ? box.grown(square_px_ / 14) : box, colour);
        plot.labels.avoid(box);
        legend_.explain(chest ? "Chest" : "Furniture",
                        [paint, colour](Canvas& canvas, Pixel at) { paint(canvas, box_round(at, 6, 4), colour); });
    }
}

// The steps from `first` to `last` of a path, which all lie on one floor.
Line FloorPlots::draw_stretch(const Duct& duct, std::size_t first, std::size_t last) {
    Line line;
    for (std::size_t step = first; step <= last; ++step) line.push_back(pixel_of(duct.path[step]));
    // A mouth is in the wall, not in the middle of the square that it opens on.
    if (first == 0) line.front() = line[1] + (line.front() - line[1]) * 0.62;
    const Pixel last_but_one = line[line.size() - 2];
    if (last + 1 == duct.path.size()) line.back() = last_but_one + (line.back() - last_but_one) * 0.62;

    Plot& plot = plot_of(floor_showing(duct.path[first]));
    const double width_px = duct_px();
    const Line smooth = with_round_corners(line, square_px_ / 2);
    if (in_loft(duct.path[first])) {
        stroke_overhead(plot.canvas, smooth, width_px);
        legend_.explain("Duct in the loft, overhead", on_patch(rock_colour, [](Canvas& canvas, Pixel at) {
                            stroke_overhead(canvas, {at - Pixel{12, 0}, at + Pixel{13, 0}}, 4);
                        }));
    } else {
        plot.canvas.stroke(smooth, {duct_colour, width_px});
        legend_.explain("Duct", on_patch(rock_colour, line_sample({duct_colour, 4})));
    }
    plot.labels.keep_clear(line, width_px);
    return line;
}

void FloorPlots::draw_ducts() {
    for (const Duct& duct : dungeon_.ducts) {
        if (!on_map(duct)) continue;
        const std::vector<Square>& path = duct.path;
        std::map<int, Line> longest_on_floor;
        for (std::size_t first = 0, last = 0; first < path.size(); first = ++last) {
            while (last + 1 < path.size() && path[last + 1].floor == path[first].floor) ++last;
            if (last == first) continue;
            Line line = draw_stretch(duct, first, last);
            Line& longest = longest_on_floor[floor_showing(path[first])];
            if (line.size() > longest.size()) longest = std::move(line);
        }
        for (const auto& [floor, line] : longest_on_floor) {
            name_duct(plot_of(floor), backdrop_of(floor), duct, line, duct_px() + 3);
        }
    }
}

void FloorPlots::draw_shafts() {
    for (const Duct& duct : dungeon_.ducts) {
        if (!on_map(duct)) continue;
        const std::vector<Square>& path = duct.path;
        for (std::size_t step = 1; step + 1 < path.size(); ++step) {
            const int floor = path[step].floor;
            const bool up = std::max(path[step - 1].floor, path[step + 1].floor) > floor;
            const bool down = std::min(path[step - 1].floor, path[step + 1].floor) < floor;
            if (!up && !down) continue;
            mark(path[step], 0.9, up && down ? "Duct goes up and down" : (up ? "Duct goes up" : "Duct goes down"),
                 shaft_symbol(up, down));
        }
    }
}

void FloorPlots::draw_vents() {
    for (const Duct& duct : dungeon_.ducts) {
        const std::optional<Square> foot = vent_of(dungeon_, duct);
        if (!foot) continue;
        const bool ambush = !duct.ambush.names.empty();
        mark(*foot, 1.15, ambush ? "Vent with an ambush" : "Vent", vent_symbol(ambush),
             {.text = "CEILING VENT",
              .detail = ambush ? members_text(duct.ambush) + " in " + duct.id : duct.id,
              .font = {12, true},
              .colour = white,
              .plate = ambush ? deep_danger : deep_duct_colour,
              .rank = VentRank,
              .reach_px = 150});
    }
}

void FloorPlots::draw_packs() {
    constexpr double size = 0.9;
    for (const Pack& pack : dungeon_.packs) {
        if (!dungeon_.contains(pack.at)) continue;
        mark(pack.at, size, "Monster pack", pack_symbol());
        name_pack(plot_of(pack.at.floor), backdrop_of(pack.at.floor), pack, mark_px_ * size);
    }
}

void FloorPlots::draw_ends() {
    mark(dungeon_.start, dungeon_.tile(dungeon_.start) == Tile::Lift ? 1 : 1.1, "Start", start_symbol(),
         {.text = "START", .font = {12, true}, .colour = white, .plate = start_colour, .rank = EndRank});
    mark(dungeon_.goal, 1.25, "Goal", goal_symbol(),
         {.text = "GOAL", .font = {12, true}, .plate = goal_colour, .rank = EndRank});
}

std::vector<Plot> dungeon_plots(const Dungeon& dungeon, const Walk& walk, double square_px, Legend& legend) {
    FloorPlots floors(dungeon, square_px, legend);
    floors.draw_tiles();
    shade_cut_off_rooms(floors.plots(), dungeon, walk.blockages);
    floors.draw_doors();
    floors.draw_stairs();
    floors.draw_drops();
    floors.draw_furniture();
    floors.draw_ducts();
    draw_route(floors.plots(), walk, square_px);
    floors.draw_shafts();
    floors.draw_vents();
    floors.draw_packs();
    floors.draw_door_arrows();
    floors.draw_locks();
    floors.draw_lifts();
    floors.draw_ends();
    mark_blockages(floors.plots(), dungeon, walk.blockages);
    if (walk.stranding) mark_stranding(floors.plots(), dungeon, *walk.stranding);
    name_rooms(floors.plots(), dungeon, square_px);
    return std::move(floors).finished();
}

}  // namespace deadfall::draw
