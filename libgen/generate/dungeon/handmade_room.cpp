#include "libgen/generate/dungeon/handmade_room.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <optional>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/json/dungeon_json.hpp"
#include "libgen/dungeon/rooms.hpp"
#include "libgen/dungeon/rule_ids.hpp"
#include "libgen/dungeon/vents.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

struct DoorPlace {
    Cell inside;
    Cell door;
};

// A room as its sheet has it, from the corner of its box.
struct RoomDrawing {
    Dungeon contents;
    Grid<std::uint8_t> picture;
    Grid<std::uint8_t> clear;       // the squares that nothing stands on
    Grid<std::uint8_t> clear_room;  // those of them that are no corridor or door
    std::vector<DoorPlace> doors;
    Cell heart;
};

class RoomFault : public Error {
public:
    RoomFault(const Document& document, Diagnostic fault)
        : Error(located_message(document, fault), fault.help), fault_(std::move(fault)) {}
    [[nodiscard]] const Diagnostic& fault() const { return fault_; }

private:
    Diagnostic fault_;
};

// A room has no start, and need have no goal.
Dungeon read_room(const Document& document, Diagnostics& out) {
    Diagnostics found;
    Dungeon dungeon = read_dungeon(document.root, document.path, found);
    std::copy_if(found.begin(), found.end(), std::back_inserter(out), [](const Diagnostic& fault) {
        return fault.pointer != "/start" && fault.pointer != "/goal" &&
               !(fault.rule == rule_id::missing_key && fault.pointer.empty());
    });
    return dungeon;
}

template <typename Move>
void move_things(Dungeon& contents, Move move) {
    for (RoomName& name : contents.rooms) name.at = on_floor(move(cell_of(name.at)), 0);
    for (Furniture& piece : contents.furniture) piece.at = on_floor(move(cell_of(piece.at)), 0);
    for (Pack& pack : contents.packs) pack.at = on_floor(move(cell_of(pack.at)), 0);
}

// The squares of `picture` that cannot be got to from `first` by the steps that `may_step` allows.
template <typename MayStep>
Grid<std::uint8_t> unreached_from(Cell first, Grid<std::uint8_t> picture, MayStep may_step) {
    picture[first] = 0;
    for (std::vector<Cell> pending{first}; !pending.empty();) {
        const Cell from = pending.back();
        pending.pop_back();
        for (const Cell step : four_steps) {
            if (picture.value_or(from + step, 0) == 0 || !may_step(from, from + step)) continue;
            picture[from + step] = 0;
            pending.push_back(from + step);
        }
    }
    return picture;
}

class SheetRoom {
public:
    // `square_m` is the recipe's.
    SheetRoom(const Document& document, Dungeon dungeon, double square_m)
        : document_(document), dungeon_(std::move(dungeon)) {
        for (const std::string_view key :
             {"stairs", "drops", "doors", "levers", "locks", "keys", "ducts", "monsters", "square_m"}) {
            if (!document_.root.has(key)) continue;
            refuse(child_pointer("", key), fmt::format("a hand-made room cannot have `{}`", key),
                   "it holds a picture, room names, furniture, packs and a `goal`; the recipe gives the rest");
        }
        dungeon_.square_m = square_m;
        find_box();
        check_contents();
    }

    void check_members(const DungeonRecipe& recipe) const {
        for (std::size_t index = 0; index < dungeon_.packs.size(); ++index) {
            for (const std::string& name : dungeon_.packs[index].members.names) {
                const Monster* monster = find_monster(recipe.monsters, name);
                if (monster == nullptr) {
                    refuse(child_pointer("/packs", index), fmt::format("there is no monster {}", ticked(name)),
                           "give it a size in the recipe's `monsters`");
                }
                if (const std::optional<Error> fault = standing_fault(name, monster->body, recipe)) {
                    refuse(child_pointer("/packs", index), fault->what(), fault->help());
                }
            }
        }
    }

    // `name` is for the room with the heart, if the sheet gives that none.
    [[nodiscard]] RoomDrawing drawing(const std::string& name) const {
        const Cell size = max_ - min_ + Cell{1, 1};
        RoomDrawing drawing{.picture = {size.x, size.z}, .clear = {size.x, size.z}, .clear_room = {size.x, size.z}};
        Grid<Tile>& tiles = drawing.contents.floors.emplace_back(size.x, size.z, Tile::Rock);
        Dungeon things = dungeon_;
        things.start = things.goal = nowhere;
        const Occupancy occupancy(things);
        for (std::size_t index = 0; index < tiles.values().size(); ++index) {
            const Square square = on_floor(min_ + tiles.cell_at(index), 0);
            if (!is_inside(cell_of(square))) continue;
            const Tile tile = dungeon_.tile(square);
            const bool is_clear = occupancy.at(square).kind == Thing::Kind::Nothing;
            tiles.values()[index] = is_room(tile) ? Tile::Room : tile;
            drawing.picture.values()[index] = 1;
            drawing.clear.values()[index] = is_clear ? 1 : 0;
            drawing.clear_room.values()[index] = is_clear && is_room(tile) ? 1 : 0;
        }
        drawing.heart = find_heart(drawing);
        check_joined(drawing);
        check_walkable(drawing, occupancy);
        drawing.doors = find_doors(drawing);
        drawing.contents.rooms = room_names(drawing.heart, name);
        drawing.contents.furniture = dungeon_.furniture;
        drawing.contents.packs = dungeon_.packs;
        move_things(drawing.contents, [&](Cell cell) { return cell - min_; });
        return drawing;
    }

    [[noreturn]] void refuse(std::string pointer, std::string message, std::string help,
                             std::optional<int> character = {}) const {
        throw RoomFault(document_, {.rule = rule_id::handmade_room,
                                    .pointer = std::move(pointer),
                                    .message = std::move(message),
                                    .help = std::move(help),
                                    .character = character});
    }

private:
    [[noreturn]] void refuse(Cell square, std::string message, std::string help) const {
        refuse(fmt::format("/floors/0/rows/{}", square.z), std::move(message), std::move(help), square.x);
    }

    // A door or an arch that leads out of a room into nothing is a door place, as a `?` is.
    [[nodiscard]] bool is_way_out(Cell cell) const {
        const auto beside = [&](auto test) {
            return std::ranges::count_if(four_steps,
                                         [&](Cell step) { return test(dungeon_.tile(on_floor(cell + step, 0))); });
        };
        const Tile tile = dungeon_.tile(on_floor(cell, 0));
        return is_open(tile) && !is_room(tile) && beside(is_open) <= 1 && (tile == Tile::Door || beside(is_room) == 1);
    }
    [[nodiscard]] bool is_inside(Cell cell) const {
        return is_open(dungeon_.tile(on_floor(cell, 0))) && !is_way_out(cell);
    }

    void find_box() {
        if (dungeon_.floor_count() != 1) refuse("/floors/1", "a hand-made room has one floor", "draw only `floor 0`");
        rooms_ = find_rooms(dungeon_);
        if (rooms_.list.empty()) refuse("/floors/0", "there is no room on this sheet", "draw its squares with `.`");
        min_ = max_ = cell_of(rooms_.list.front().first);
        const Grid<Tile>& tiles = dungeon_.floors.front();
        for (std::size_t index = 0; index < tiles.values().size(); ++index) {
            const Cell cell = tiles.cell_at(index);
            if (!is_inside(cell)) continue;
            min_ = {std::min(min_.x, cell.x), std::min(min_.z, cell.z)};
            max_ = {std::max(max_.x, cell.x), std::max(max_.z, cell.z)};
        }
        if (std::max(max_.x - min_.x, max_.z - min_.z) >= widest_stamp_squares) {
            refuse("/floors/0", fmt::format("a hand-made room is at most {} squares a side", widest_stamp_squares),
                   "draw it smaller, or draw the whole floor and use --from");
        }
    }

    // One for each room of the sheet, led by the one with the heart.
    [[nodiscard]] std::vector<RoomName> room_names(Cell heart, const std::string& name) const {
        std::vector<RoomName> names;
        for (const Room& room : rooms_.list) {
            names.push_back(room.name.valid() ? dungeon_.rooms[room.name.index()] : RoomName{.at = room.first});
        }
        std::swap(names.front(), names[rooms_.at(on_floor(heart + min_, 0)).index()]);
        if (names.front().id.empty()) names.front().id = name;
        return names;
    }

    void check_joined(const RoomDrawing& drawing) const {
        const Cell first = cell_of(rooms_.list.front().first) - min_;
        const Grid<std::uint8_t> apart =
            unreached_from(first, drawing.picture, [](Cell /*from*/, Cell /*to*/) { return true; });
        const auto square = std::ranges::find(apart.values(), 1);
        if (square == apart.values().end()) return;
        refuse(apart.cell_at(static_cast<std::size_t>(square - apart.values().begin())) + min_,
               "this is a second room, with no way to the first",
               "join them with a `+`, or give each a sheet of its own");
    }

    void check_contents() const {
        for (std::size_t index = 0; index < dungeon_.furniture.size(); ++index) {
            const Footprint box = dungeon_.footprint(dungeon_.furniture[index]);
            bool inside = box.min.x > -fit_tolerance_m && box.min.z > -fit_tolerance_m;
            const SquareRange under = squares_under(dungeon_, box);
            for (int z = under.first.z; z <= under.last.z; ++z) {
                for (int x = under.first.x; x <= under.last.x; ++x) inside &= is_room(dungeon_.tile({x, 0, z}));
            }
            if (inside && is_room(dungeon_.tile(dungeon_.furniture[index].at))) continue;
            refuse(child_pointer("/furniture", index), "this reaches outside the room", "move it or make it smaller");
        }
        for (std::size_t index = 0; index < dungeon_.packs.size(); ++index) {
            if (is_room(dungeon_.tile(dungeon_.packs[index].at))) continue;
            refuse(child_pointer("/packs", index), "this pack is outside the room", "stand it on a `.`");
        }
    }

    // The sheet's `L` or its goal, or else the clear square nearest the middle.
    [[nodiscard]] Cell find_heart(const RoomDrawing& drawing) const {
        const std::vector<Tile>& tiles = dungeon_.floors.front().values();
        const auto lift = static_cast<std::size_t>(std::find(tiles.begin(), tiles.end(), Tile::Lift) - tiles.begin());
        if (lift < tiles.size() || document_.root.has("goal")) {
            const Cell marked = lift < tiles.size() ? dungeon_.floors.front().cell_at(lift) : cell_of(dungeon_.goal);
            if (drawing.clear_room.value_or(marked - min_, 0) != 0) return marked - min_;
            refuse("/goal", "the goal or lift is not on a clear square of the room", "move it, or what stands there");
        }
        const std::vector<std::uint8_t>& clear = drawing.clear_room.values();
        if (std::count(clear.begin(), clear.end(), 1) < 2) {
            refuse("/floors/0", "this room has fewer than two clear squares", "take something out, or draw it larger");
        }
        return stamp_of(drawing.clear_room).heart;
    }

    [[nodiscard]] bool lane_is_clear(Cell from, Cell to) const {
        const Vec2 a = level(dungeon_.centre_m(on_floor(from + min_, 0)));
        const Vec2 b = level(dungeon_.centre_m(on_floor(to + min_, 0)));
        const Footprint lane{{std::min(a.x, b.x), std::min(a.z, b.z)}, {std::max(a.x, b.x), std::max(a.z, b.z)}};
        const double radius_m = party_standing.width_m / 2;
        return std::all_of(dungeon_.furniture.begin(), dungeon_.furniture.end(), [&](const Furniture& piece) {
            return !piece.blocks() || squared_gap(lane, dungeon_.footprint(piece)) >= radius_m * radius_m;
        });
    }

    // A door, a key or a duct may come to any square without furniture, so the party must be able to as well.
    void check_walkable(const RoomDrawing& drawing, const Occupancy& occupancy) const {
        const Grid<std::uint8_t> unreached =
            unreached_from(drawing.heart, drawing.picture, [&](Cell from, Cell to) { return lane_is_clear(from, to); });
        for (std::size_t index = 0; index < unreached.values().size(); ++index) {
            const Cell square = unreached.cell_at(index) + min_;
            const bool furnished = occupancy.at(on_floor(square, 0)).kind == Thing::Kind::Furniture;
            if (unreached.values()[index] == 0 || furnished) continue;
            refuse(square, "furniture shuts this square off from the middle of the room",
                   fmt::format("leave a way {} m wide along the middles of the squares", party_standing.width_m));
        }
    }

    [[nodiscard]] std::vector<DoorPlace> find_doors(const RoomDrawing& drawing) const {
        std::vector<Cell> marked;
        for (const Json& place : document_.root["door_places"].items()) {
            marked.push_back({place.at(0).small_integer(), place.at(2).small_integer()});
        }
        const Grid<Tile>& tiles = dungeon_.floors.front();
        for (std::size_t index = 0; index < tiles.values().size(); ++index) {
            if (is_way_out(tiles.cell_at(index))) marked.push_back(tiles.cell_at(index));
        }
        std::vector<DoorPlace> doors;
        for (const Cell square : marked) {
            const Cell door = square - min_;
            const auto* const step = std::find_if(four_steps.begin(), four_steps.end(),
                                                  [&](Cell way) { return drawing.clear.value_or(door + way, 0) != 0; });
            if (step == four_steps.end() || drawing.picture.contains(door)) {
                refuse(square, "no door can stand here",
                       "put it in one of the room's four outermost walls, beside a square with nothing on it");
            }
            doors.push_back({door + *step, door});
        }
        return doors;
    }

    const Document& document_;
    Dungeon dungeon_;
    Rooms rooms_;
    Cell min_;  // the box round all but its door places
    Cell max_;
};

void turn_furniture(Furniture& piece, Turn turn) {
    // Subtracting, unlike negating, never makes a negative zero.
    if (turn.flips_x) piece.offset_m.x = 0 - piece.offset_m.x;
    if (turn.flips_z) piece.offset_m.z = 0 - piece.offset_m.z;
    if (piece.facing) {
        const Cell front = turn.of(four_steps[static_cast<std::size_t>(*piece.facing)], {1, 1});
        piece.facing = static_cast<Facing>(std::ranges::find(four_steps, front) - four_steps.begin());
    }
    if (!turn.swaps) return;
    std::swap(piece.offset_m.x, piece.offset_m.z);
    std::swap(piece.size_m.x, piece.size_m.z);
}

Stamp turned_stamp(const RoomDrawing& drawing, Turn turn) {
    const Cell size{drawing.picture.width(), drawing.picture.height()};
    Stamp stamp = stamp_of(turned(drawing.picture, turn));
    stamp.heart = turn.of(drawing.heart, size);
    stamp.clear = stamp_of(turned(drawing.clear_room, turn)).rows;
    Dungeon contents = drawing.contents;
    contents.floors.front() = turned(drawing.contents.floors.front(), turn);
    move_things(contents, [&](Cell cell) { return turn.of(cell, size); });
    for (Furniture& piece : contents.furniture) turn_furniture(piece, turn);
    stamp.contents = std::make_shared<const Dungeon>(std::move(contents));

    const Grid<std::uint8_t> clear = turned(drawing.clear, turn);
    for (Side side = 0; side < 4; ++side) {
        std::uint64_t ports = 0;
        for (const DoorPlace& place : drawing.doors) {
            const Cell inside = turn.of(place.inside, size);
            if (turn.of(place.door, size) != inside + four_steps[side]) continue;
            ports |= std::uint64_t{1} << (faces_x(side) ? inside.z : inside.x);
        }
        for (std::uint64_t left = drawing.doors.empty() ? stamp.outline.ports[side] : 0; left != 0; left &= left - 1) {
            const int port = std::countr_zero(left);
            ports |= std::uint64_t{clear[stamp.outline.port_square(side, port)]} << port;
        }
        set_ports(stamp.outline, side, ports);
    }
    return stamp;
}

std::vector<Stamp> stamps_of(const SheetRoom& sheet, const RoomDrawing& drawing) {
    std::vector<Stamp> stamps;
    stamps.reserve(Turn::count);
    for (std::size_t turn = 0; turn < Turn::count; ++turn) stamps.push_back(turned_stamp(drawing, Turn(turn)));
    if (stamps.front().outline.ports == std::array<std::uint64_t, 4>{}) {
        sheet.refuse("/floors/0", "furniture lines every wall, so no door can lead in",
                     "mark a place for one with `?`");
    }
    return stamps;
}

}  // namespace

void read_room_sheet(const Document& document, HandmadeRoom& room, const DungeonRecipe& recipe) {
    throw_if_errors(document);
    Diagnostics found;
    Dungeon dungeon = read_room(document, found);
    throw_if_errors(document, found);
    const SheetRoom sheet(document, std::move(dungeon), recipe.square_m);
    sheet.check_members(recipe);
    const RoomDrawing drawing = sheet.drawing(room.name);
    room.stamps = stamps_of(sheet, drawing);
    room.has_door_places = !drawing.doors.empty();
}

void check_safe_room(const Document& document, const HandmadeRoom& room) {
    if (room.stamps.front().contents->packs.empty()) return;
    throw RoomFault(document, {.rule = rule_id::handmade_room,
                               .pointer = "/packs/0",
                               .message = "the lift's room is safe, so it cannot hold a pack",
                               .help = "take the pack out"});
}

bool is_handmade_room(const Json& root) { return root.has("door_places") && !root.has("start"); }

void check_handmade_room(const Document& document, Diagnostics& out) {
    Dungeon dungeon = read_room(document, out);
    if (has_errors(out)) return;
    try {
        const SheetRoom sheet(document, std::move(dungeon), default_square_m);
        stamps_of(sheet, sheet.drawing({}));
    } catch (const RoomFault& refusal) {
        out.push_back(refusal.fault());
    }
}

}  // namespace deadfall
