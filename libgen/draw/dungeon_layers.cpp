#include "libgen/draw/dungeon_layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "libgen/core/text.hpp"
#include "libgen/draw/dungeon_symbols.hpp"
#include "libgen/dungeon/ducts.hpp"
#include "libgen/dungeon/rooms.hpp"

namespace deadfall::draw {
namespace {

// Below these sizes of a square, the detail would be noise.
constexpr double least_ruled_square_px = 9;
constexpr double least_named_square_px = 9;
constexpr double least_described_square_px = 22;
constexpr Colour ghost_colour = rgb(0x3c434e);

// Who chooses a place for its label first.
enum Rank : std::uint8_t { VentRank, EndRank, KeyRank, RoomRank, DuctRank, PackRank };

// "2 meat_sack, 1 gristle_spitter"
std::string members_text(const Members& members) {
    std::map<std::string_view, int> counts;
    for (const std::string& name : members.names) ++counts[name];
    std::vector<std::string> parts;
    for (const auto& [name, count] : counts) parts.push_back(fmt::format("{} × {}", count, name));
    return joined(parts, ", ");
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
          mark_px_(std::clamp(square_px * 0.56, std::min(square_px * 1.1 + 1, 6.5), 13.0)) {
        const Vec2 size_m{dungeon.width() * dungeon.square_m, dungeon.depth() * dungeon.square_m};
        const int levels = levels_of(dungeon);
        for (int floor = 0; floor < levels; ++floor) {
            plots_.emplace_back(Vec2{}, size_m, square_px / dungeon.square_m, rock_colour, legend);
        }
    }

    void draw_tiles();
    void draw_furniture();
    void draw_ducts();
    void draw_route(const PartyRoute& route);
    void draw_doors_and_lifts();
    void draw_locks_and_keys();
    void draw_packs();
    void draw_vents();
    void draw_ends();
    void name_rooms();
    [[nodiscard]] std::vector<Plot> finished() && { return std::move(plots_); }

private:
    [[nodiscard]] bool shown(Square at) const {
        return at.floor >= 0 && at.floor < static_cast<int>(plots_.size()) &&
               dungeon_.floors.front().contains(cell_of(at));
    }
    [[nodiscard]] Plot& plot_of(int floor) { return plots_[static_cast<std::size_t>(floor)]; }
    [[nodiscard]] Pixel pixel_of(Square at) const { return Pixel{at.x + 0.5, at.z + 0.5} * square_px_; }

    // The label is placed beside the mark.
    void mark(Square at, double size, std::string_view meaning, const Symbol& symbol, Label label = {}) {
        if (!shown(at)) return;
        Plot& plot = plot_of(at.floor);
        plot.mark(level(dungeon_.centre_m(at)), mark_px_ * size, meaning, symbol);
        label.at = pixel_of(at);
        label.clearance_px = mark_px_ * size;
        plot.labels.add(std::move(label));
    }
    void draw_row(int floor, int z);
    void draw_duct(const Duct& duct);

    const Dungeon& dungeon_;
    Legend& legend_;
    double square_px_;
    double mark_px_;
    std::vector<Plot> plots_;
};

void Floors::draw_row(int floor, int z) {
    Plot& plot = plot_of(floor);
    const bool loft = floor == dungeon_.floor_count();
    for (int x = 0; x < dungeon_.width(); ++x) {
        const Tile tile = dungeon_.tile({x, loft ? floor - 1 : floor, z});
        if (!is_open(tile)) continue;
        const PixelBox box = box_round(pixel_of({x, floor, z}), square_px_ / 2, square_px_ / 2);
        plot.canvas.fill(box, loft ? ghost_colour : (is_room(tile) ? room_colour : corridor_colour));
        if (loft) continue;
        if (!is_room(tile)) plot.labels.avoid(box.grown(-1));
        if (square_px_ < least_ruled_square_px || !is_room(tile)) continue;
        constexpr Colour rule = mixed(room_colour, door_colour, 0.11);
        if (is_room(dungeon_.tile({x - 1, floor, z})))
            plot.canvas.fill(PixelBox{box.left, box.top, box.left + 1, box.bottom}, rule);
        if (is_room(dungeon_.tile({x, floor, z - 1})))
            plot.canvas.fill(PixelBox{box.left, box.top, box.right, box.top + 1}, rule);
    }
}

void Floors::draw_tiles() {
    for (int floor = 0; floor < static_cast<int>(plots_.size()); ++floor) {
        for (int z = 0; z < dungeon_.depth(); ++z) draw_row(floor, z);
    }
    legend_.explain("Room", on_patch(rock_colour,
                                     [](Canvas& canvas, Pixel at) { canvas.fill(box_round(at, 13, 7), room_colour); }));
    legend_.explain("Corridor", on_patch(rock_colour, [](Canvas& canvas, Pixel at) {
                        canvas.fill(box_round(at, 16, 4), corridor_colour);
                    }));
}

void Floors::draw_doors_and_lifts() {
    const auto draw_square = [&](Square at) {
        if (dungeon_.tile(at) == Tile::Door) {
            const bool across_x = !is_open(dungeon_.tile(at + Cell{1, 0})) && !is_open(dungeon_.tile(at + Cell{-1, 0}));
            plot_of(at.floor).mark(level(dungeon_.centre_m(at)), square_px_ / 2, "Door", door_symbol(across_x));
        } else if (dungeon_.tile(at) == Tile::Lift) {
            bool up = false;
            bool down = false;
            for (int floor = 0; floor < dungeon_.floor_count(); ++floor) {
                if (floor != at.floor && dungeon_.tile({at.x, floor, at.z}) == Tile::Lift)
                    (floor > at.floor ? up : down) = true;
            }
            // One that leads nowhere else still has to look like a lift.
            mark(at, 1.05, "Lift", lift_symbol(up || !down, down || !up));
        }
    };
    for (int floor = 0; floor < dungeon_.floor_count(); ++floor) {
        for (int z = 0; z < dungeon_.depth(); ++z) {
            for (int x = 0; x < dungeon_.width(); ++x) draw_square({x, floor, z});
        }
    }
}

void Floors::draw_furniture() {
    const auto paint = [](Canvas& canvas, const PixelBox& box, Colour colour) {
        canvas.fill(box.grown(0.3), mixed(colour, ink, 0.4));
        canvas.fill(box.grown(-0.6), colour);
    };
    for (const Furniture& piece : dungeon_.furniture) {
        if (!shown(piece.at)) continue;
        Plot& plot = plot_of(piece.at.floor);
        const Footprint area = dungeon_.footprint(piece);
        const PixelBox box{plot.at(area.min).x, plot.at(area.min).y, plot.at(area.max).x, plot.at(area.max).y};
        const bool chest = piece.kind == "chest";
        const Colour colour = chest ? chest_colour : furniture_colour;
        paint(plot.canvas, chest ? box.grown(square_px_ / 14) : box, colour);
        plot.labels.avoid(box);
        legend_.explain(chest ? "Chest" : "Furniture",
                        [paint, colour](Canvas& canvas, Pixel at) { paint(canvas, box_round(at, 6, 4), colour); });
    }
}

void Floors::draw_duct(const Duct& duct) {
    const std::vector<Square>& path = duct.path;
    const Pen pen{duct_colour, std::clamp(square_px_ * 0.3, 1.0, 9.0)};
    for (std::size_t first = 0, last = 0; first < path.size(); first = ++last) {
        const int floor = path[first].floor;
        while (last + 1 < path.size() && path[last + 1].floor == floor) ++last;
        Line line;
        for (std::size_t step = first; step <= last; ++step) line.push_back(pixel_of(path[step]));
        // A mouth is in the wall, not in the middle of the square that it opens on.
        if (first == 0 && line.size() > 1) line.front() = line[1] + (line.front() - line[1]) * 0.62;
        if (last + 1 == path.size() && line.size() > 1) {
            line.back() = line[line.size() - 2] + (line.back() - line[line.size() - 2]) * 0.62;
        }
        Plot& plot = plot_of(floor);
        plot.canvas.stroke(with_round_corners(line, square_px_ / 2), pen);
        plot.labels.avoid(line, square_px_);
        if (line.size() < 2 || square_px_ < least_named_square_px) continue;
        plot.labels.add({.text = duct.id,
                         .at = line[line.size() / 2],
                         .clearance_px = pen.width_px / 2,
                         .font = {11},
                         .colour = duct_colour,
                         .halo = rock_colour,
                         .rank = DuctRank,
                         .reach_px = 8,
                         .optional = true});
    }
    legend_.explain("Duct", on_patch(rock_colour, line_sample({duct_colour, 4})));
    for (std::size_t step = 1; step + 1 < path.size(); ++step) {
        const int floor = path[step].floor;
        const bool up = std::max(path[step - 1].floor, path[step + 1].floor) > floor;
        const bool down = std::min(path[step - 1].floor, path[step + 1].floor) < floor;
        if (!up && !down) continue;
        mark(path[step], 0.9, up && down ? "Duct goes up and down" : (up ? "Duct goes up" : "Duct goes down"),
             shaft_symbol(up, down));
    }
}

void Floors::draw_ducts() {
    for (const Duct& duct : dungeon_.ducts) {
        if (std::all_of(duct.path.begin(), duct.path.end(), [&](Square at) { return shown(at); })) draw_duct(duct);
    }
}

void Floors::draw_vents() {
    for (const Duct& duct : dungeon_.ducts) {
        const std::optional<Square> foot = vent_of(dungeon_, duct);
        if (!foot) continue;
        const bool ambush = !duct.ambush.names.empty();
        mark(*foot, 1.15, ambush ? "Vent with an ambush" : "Vent", vent_symbol(ambush),
             {.text = "CEILING VENT",
              .detail = ambush ? members_text(duct.ambush) : "",
              .font = {12, true},
              .colour = white,
              .plate = ambush ? rgb(0xb3131c) : rgb(0x0d6b66),
              .rank = VentRank,
              .reach_px = 150});
    }
}

void Floors::draw_route(const PartyRoute& route) {
    const double weight = std::clamp(square_px_ * 0.18, 1.2, 4.0);
    const auto paint = [weight](Canvas& canvas, const Line& line, double first_arrow_px) {
        canvas.stroke(line, {route_colour, weight});
        for (const Waymark& place : waymarks_of(line, first_arrow_px, weight * 28)) {
            canvas.fill(placed({{1.2, 0}, {-1, 1}, {-0.5, 0}, {-1, -1}}, place.at, weight * 2, place.along),
                        route_colour);
        }
    };
    for (std::size_t first = 0, last = 0; first < route.size(); first = ++last) {
        const int floor = route[first].floor;
        while (last + 1 < route.size() && route[last + 1].floor == floor) ++last;
        if (floor >= static_cast<int>(plots_.size())) continue;
        Plot& plot = plot_of(floor);
        Line line;
        for (std::size_t step = first; step <= last; ++step) line.push_back(plot.at(level(route[step].at_m)));
        paint(plot.canvas, line, weight * 10);
        plot.labels.avoid(line, weight * 3);
        legend_.explain("Route to the goal", [paint](Canvas& canvas, Pixel at) {
            paint(canvas, {at - Pixel{14, 0}, at + Pixel{14, 0}}, 14);
        });
    }
}

void Floors::draw_locks_and_keys() {
    // Keys of one id open the same doors, and so share a colour.
    std::map<std::string_view, std::size_t> places;
    const auto colour_of = [&](const std::string& id) {
        return key_colour(id, places.emplace(id, places.size()).first->second);
    };
    for (const Key& key : dungeon_.keys) {
        const Colour colour = colour_of(key.id);
        mark(key.at, 1.25, "Key", key_symbol(colour), {.text = key.id, .plate = colour, .rank = KeyRank});
    }
    for (const Lock& lock : dungeon_.locks) {
        const Colour colour = colour_of(lock.key);
        mark(lock.door, 1.2, "Locked door", lock_symbol(colour),
             {.text = "needs " + lock.key, .plate = colour, .rank = KeyRank});
    }
}

void Floors::draw_packs() {
    for (const Pack& pack : dungeon_.packs) {
        const bool described = square_px_ >= least_described_square_px;
        const std::string count =
            square_px_ >= least_named_square_px ? fmt::format("×{}", pack.members.names.size()) : "";
        mark(pack.at, 0.9, "Monster pack", pack_symbol(),
             {.text = described ? members_text(pack.members) : count,
              .font = {11, !described},
              .colour = pack_colour,
              .rank = described ? PackRank : KeyRank,
              .reach_px = described ? 30.0 : 0.0,
              .optional = true});
    }
}

void Floors::draw_ends() {
    // A start on the lift leaves the lift showing round it.
    mark(dungeon_.start, dungeon_.tile(dungeon_.start) == Tile::Lift ? 0.8 : 1.1, "Start", start_symbol(),
         {.text = "START", .font = {12, true}, .colour = white, .plate = start_colour, .rank = EndRank});
    mark(dungeon_.goal, 1.25, "Goal", goal_symbol(),
         {.text = "GOAL", .font = {12, true}, .plate = goal_colour, .rank = EndRank});
}

void Floors::name_rooms() {
    if (square_px_ < least_named_square_px || dungeon_.rooms.empty()) return;
    const Rooms rooms = find_rooms(dungeon_);
    for (const Room& room : rooms.list) {
        if (!room.name.valid()) continue;
        const RoomName& name = dungeon_.rooms[room.name.index()];
        const Cell twice_middle = room.min + room.max;
        const Square middle{twice_middle.x / 2, name.at.floor, twice_middle.z / 2};
        const Pixel at = rooms.at(middle) == rooms.at(name.at)
                             ? Pixel{twice_middle.x + 1.0, twice_middle.z + 1.0} * (square_px_ / 2)
                             : pixel_of(name.at);
        const bool says_role = name.id.find(name.role) != std::string::npos;
        plot_of(name.at.floor)
            .labels.add({.text = name.id,
                         .detail = says_role ? "" : name.role,
                         .at = at,
                         .font = {square_px_ >= least_described_square_px ? 14.0 : 11.0},
                         .colour = rgb(0x6b5d48),
                         .halo = room_colour,
                         .rank = RoomRank,
                         .reach_px = square_px_ * 1.5,
                         .optional = true});
    }
}

}  // namespace

int levels_of(const Dungeon& dungeon) {
    const auto in_loft = [&](Square at) { return at.floor == dungeon.floor_count(); };
    const bool loft = std::any_of(dungeon.ducts.begin(), dungeon.ducts.end(), [&](const Duct& duct) {
        return std::any_of(duct.path.begin(), duct.path.end(), in_loft);
    });
    return dungeon.floor_count() + (loft ? 1 : 0);
}

std::vector<Plot> dungeon_plots(const Dungeon& dungeon, const PartyRoute& route, double square_px, Legend& legend) {
    Floors floors(dungeon, square_px, legend);
    floors.draw_tiles();
    floors.draw_furniture();
    floors.draw_ducts();
    floors.draw_doors_and_lifts();
    floors.draw_route(route);
    floors.draw_packs();
    floors.draw_locks_and_keys();
    floors.draw_vents();
    floors.draw_ends();
    floors.name_rooms();
    return std::move(floors).finished();
}

}  // namespace deadfall::draw
