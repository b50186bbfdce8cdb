#include "libgen/draw/dungeon/layers.hpp"

#include <algorithm>
#include <map>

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

Symbol door_symbol(bool across_x) {
    return [across_x](Canvas& canvas, Pixel at, double radius) {
        canvas.fill(box_round(at, radius * (across_x ? 1 : 0.42), radius * (across_x ? 0.42 : 1)), door_colour);
    };
}

class Floors {
public:
    Floors(const Dungeon& dungeon, double square_px, Legend& legend)
        : dungeon_(dungeon),
          legend_(legend),
          square_px_(square_px),
          mark_px_(std::clamp(square_px * 0.56, std::min(square_px * 0.6 + 1.7, 6.5), 13.0)) {
        const Vec2 size_m{dungeon.width() * dungeon.square_m, dungeon.depth() * dungeon.square_m};
        for (int floor = 0; floor < dungeon.floor_count(); ++floor) {
            plots_.emplace_back(Vec2{}, size_m, square_px / dungeon.square_m, rock_colour, legend);
        }
    }

    void draw_tiles();
    void draw_doors();
    void draw_furniture();
    void draw_ducts();
    void draw_shafts();
    void draw_vents();
    void draw_lifts();
    void draw_locks_and_keys();
    void draw_packs();
    void draw_ends();
    [[nodiscard]] std::span<Plot> plots() { return plots_; }
    [[nodiscard]] std::vector<Plot> finished() && { return std::move(plots_); }

private:
    [[nodiscard]] Plot& plot_of(int floor) { return plots_[static_cast<std::size_t>(floor)]; }
    [[nodiscard]] Backdrop backdrop_of(int floor) const { return {&dungeon_, floor, square_px_}; }
    [[nodiscard]] Pixel pixel_of(Square at) const { return Pixel{at.x + 0.5, at.z + 0.5} * square_px_; }
    [[nodiscard]] bool in_loft(Square at) const {
        return at.floor == dungeon_.floor_count() && dungeon_.floors.front().contains(cell_of(at));
    }
    // A duct that leaves the map is the lint's to report.
    [[nodiscard]] bool on_map(const Duct& duct) const {
        return std::all_of(duct.path.begin(), duct.path.end(),
                           [&](Square at) { return dungeon_.contains(at) || in_loft(at); });
    }

    template <typename Visit>
    void for_each_open_square(const Visit& visit) const {
        for (int floor = 0; floor < dungeon_.floor_count(); ++floor) {
            for (int z = 0; z < dungeon_.depth(); ++z) {
                for (int x = 0; x < dungeon_.width(); ++x) {
                    if (const Tile tile = dungeon_.tile({x, floor, z}); is_open(tile)) visit(Square{x, floor, z}, tile);
                }
            }
        }
    }
    // The tag is placed beside the mark.
    void mark(Square at, double size, std::string_view meaning, const Symbol& symbol, Label tag = {}) {
        if (!dungeon_.contains(at)) return;
        Plot& plot = plot_of(at.floor);
        plot.mark(level(dungeon_.centre_m(at)), mark_px_ * size, meaning, symbol);
        tag.at = pixel_of(at);
        tag.clearance_px = mark_px_ * size;
        tag.place_cost = backdrop_of(at.floor).rather_rock();
        plot.labels.add(std::move(tag));
    }
    [[nodiscard]] int floor_showing(Square at) const { return at.floor - (in_loft(at) ? 1 : 0); }
    [[nodiscard]] double duct_px() const { return std::clamp(square_px_ * 0.3, 1.0, 9.0); }
    [[nodiscard]] Line draw_stretch(const Duct& duct, std::size_t first, std::size_t last);

    const Dungeon& dungeon_;
    Legend& legend_;
    double square_px_;
    double mark_px_;
    std::vector<Plot> plots_;
};

void Floors::draw_tiles() {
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

void Floors::draw_doors() {
    for_each_open_square([&](Square at, Tile tile) {
        if (tile != Tile::Door) return;
        const bool across_x = !is_open(dungeon_.tile(at + Cell{1, 0})) && !is_open(dungeon_.tile(at + Cell{-1, 0}));
        plot_of(at.floor).mark(level(dungeon_.centre_m(at)), square_px_ / 2, "Door", door_symbol(across_x));
    });
}

void Floors::draw_lifts() {
    for_each_open_square([&](Square at, Tile tile) {
        if (tile != Tile::Lift) return;
        bool up = false;
        bool down = false;
        for (int floor = 0; floor < dungeon_.floor_count(); ++floor) {
            if (floor != at.floor && dungeon_.tile({at.x, floor, at.z}) == Tile::Lift)
                (floor > at.floor ? up : down) = true;
        }
        // One that leads nowhere else still has to look like a lift, and one under the start shows round it.
        mark(at, at == dungeon_.start ? 1.35 : 1.05, "Lift", lift_symbol(up || !down, down || !up));
    });
}

void Floors::draw_furniture() {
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
Line Floors::draw_stretch(const Duct& duct, std::size_t first, std::size_t last) {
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

void Floors::draw_ducts() {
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

void Floors::draw_shafts() {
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

void Floors::draw_vents() {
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

void Floors::draw_locks_and_keys() {
    const std::map<std::string, Colour> colours = key_colours(dungeon_);
    for (const Key& key : dungeon_.keys) {
        const Colour colour = colours.at(key.id);
        mark(key.at, 1.25, "Key", key_symbol(colour), {.text = key.id, .plate = colour, .rank = KeyRank});
    }
    for (const Lock& lock : dungeon_.locks) {
        const Colour colour = colours.at(lock.key);
        mark(lock.door, 1.2, "Locked door", lock_symbol(colour),
             {.text = "needs " + lock.key, .plate = colour, .rank = KeyRank});
    }
}

void Floors::draw_packs() {
    constexpr double size = 0.9;
    for (const Pack& pack : dungeon_.packs) {
        if (!dungeon_.contains(pack.at)) continue;
        mark(pack.at, size, "Monster pack", pack_symbol());
        name_pack(plot_of(pack.at.floor), backdrop_of(pack.at.floor), pack, mark_px_ * size);
    }
}

void Floors::draw_ends() {
    mark(dungeon_.start, dungeon_.tile(dungeon_.start) == Tile::Lift ? 1 : 1.1, "Start", start_symbol(),
         {.text = "START", .font = {12, true}, .colour = white, .plate = start_colour, .rank = EndRank});
    mark(dungeon_.goal, 1.25, "Goal", goal_symbol(),
         {.text = "GOAL", .font = {12, true}, .plate = goal_colour, .rank = EndRank});
}

}  // namespace

std::vector<Plot> dungeon_plots(const Dungeon& dungeon, const Walk& walk, double square_px, Legend& legend) {
    Floors floors(dungeon, square_px, legend);
    floors.draw_tiles();
    shade_cut_off_rooms(floors.plots(), dungeon, walk.blockages);
    floors.draw_doors();
    floors.draw_furniture();
    floors.draw_ducts();
    if (walk.route) draw_route(floors.plots(), *walk.route, square_px);
    floors.draw_shafts();
    floors.draw_vents();
    floors.draw_packs();
    floors.draw_locks_and_keys();
    floors.draw_lifts();
    floors.draw_ends();
    mark_blockages(floors.plots(), dungeon, walk.blockages);
    name_rooms(floors.plots(), dungeon, square_px);
    return std::move(floors).finished();
}

}  // namespace deadfall::draw
