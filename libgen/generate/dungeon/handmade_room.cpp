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
#include "libgen/generate/dungeon/stages.hpp"
#include "libgen/io/rule_ids.hpp"

namespace deadfall {
namespace {

struct DoorPlace {
    Cell inside;
    Cell door;
};

// A room as its sheet has it, from the corner of its box.
struct Drawing {
    Grid<std::uint8_t> picture;
    Grid<std::uint8_t> clear;  // the squares that nothing stands on
    std::vector<DoorPlace> doors;
    Cell heart;
    std::vector<Furniture> furniture;
    std::vector<Pack> packs;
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

class SheetRoom {
public:
    SheetRoom(const Document& document, Dungeon dungeon) : document_(document), dungeon_(std::move(dungeon)) {
        for (const std::string_view key : {"locks", "keys", "ducts", "monsters", "square_m"}) {
            if (!document_.root.has(key)) continue;
            refuse(child_pointer("", key), fmt::format("a hand-made room cannot have `{}`", key),
                   "it holds a picture, furniture, packs and a `goal`; the recipe gives the rest");
        }
        find_room();
        check_contents();
    }

    void check_members(const std::vector<Monster>& monsters) const {
        for (std::size_t index = 0; index < dungeon_.packs.size(); ++index) {
            for (const std::string& name : dungeon_.packs[index].members.names) {
                const Monster* monster = find_monster(monsters, name);
                if (monster != nullptr && can_stand(monster->body, dungeon_)) continue;
                refuse(child_pointer("/packs", index),
                       fmt::format("{} is not a monster that can stand on a square", ticked(name)),
                       "give it a size in the recipe's `monsters`");
            }
        }
    }

    [[nodiscard]] Drawing drawing() const {
        const Cell size = room_.max - room_.min + Cell{1, 1};
        Drawing drawing{.picture = {size.x, size.z},
                        .clear = {size.x, size.z},
                        .furniture = dungeon_.furniture,
                        .packs = dungeon_.packs};
        Dungeon things = dungeon_;
        things.start = things.goal = nowhere;
        const Occupancy occupancy(things);
        for (std::size_t index = 0; index < drawing.picture.values().size(); ++index) {
            const Square square = on_floor(room_.min + drawing.picture.cell_at(index), 0);
            if (!is_room(dungeon_.tile(square))) continue;
            drawing.picture.values()[index] = 1;
            drawing.clear.values()[index] = occupancy.at(square).kind == Thing::Kind::Nothing ? 1 : 0;
        }
        drawing.heart = find_heart(drawing);
        check_walkable(drawing, occupancy);
        drawing.doors = find_doors(drawing);
        for (Furniture& piece : drawing.furniture) piece.at = on_floor(cell_of(piece.at) - room_.min, 0);
        for (Pack& pack : drawing.packs) pack.at = on_floor(cell_of(pack.at) - room_.min, 0);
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

    void find_room() {
        if (dungeon_.floor_count() != 1) refuse("/floors/1", "a hand-made room has one floor", "draw only `floor 0`");
        const Rooms rooms = find_rooms(dungeon_);
        if (rooms.list.empty()) refuse("/floors/0", "there is no room on this sheet", "draw its squares with `.`");
        if (rooms.list.size() > 1) {
            refuse(cell_of(rooms.list[1].first), "this is a second room", "give each room a sheet of its own");
        }
        room_ = rooms.list.front();
        if (std::max(room_.max.x - room_.min.x, room_.max.z - room_.min.z) >= widest_stamp_squares) {
            refuse("/floors/0", fmt::format("a hand-made room is at most {} squares a side", widest_stamp_squares),
                   "draw it smaller, or draw the whole floor and use --from");
        }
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
    [[nodiscard]] Cell find_heart(const Drawing& drawing) const {
        const std::vector<Tile>& tiles = dungeon_.floors.front().values();
        const auto lift = static_cast<std::size_t>(std::find(tiles.begin(), tiles.end(), Tile::Lift) - tiles.begin());
        if (lift < tiles.size() || document_.root.has("goal")) {
            const Cell marked = lift < tiles.size() ? dungeon_.floors.front().cell_at(lift) : cell_of(dungeon_.goal);
            if (drawing.clear.value_or(marked - room_.min, 0) != 0) return marked - room_.min;
            refuse("/goal", "the goal or lift is not on a clear square of the room", "move it, or what stands there");
        }
        const std::vector<std::uint8_t>& clear = drawing.clear.values();
        if (std::count(clear.begin(), clear.end(), 1) < 2) {
            refuse("/floors/0", "this room has fewer than two clear squares", "take something out, or draw it larger");
        }
        return stamp_of(drawing.clear).heart;
    }

    [[nodiscard]] bool lane_is_clear(Cell from, Cell to) const {
        const Vec2 a = level(dungeon_.centre_m(on_floor(from + room_.min, 0)));
        const Vec2 b = level(dungeon_.centre_m(on_floor(to + room_.min, 0)));
        const Footprint lane{{std::min(a.x, b.x), std::min(a.z, b.z)}, {std::max(a.x, b.x), std::max(a.z, b.z)}};
        const double radius_m = party_standing.width_m / 2;
        return std::all_of(dungeon_.furniture.begin(), dungeon_.furniture.end(), [&](const Furniture& piece) {
            return squared_gap(lane, dungeon_.footprint(piece)) >= radius_m * radius_m;
        });
    }

    // A door, a key or a duct may come to any square without furniture, so the party must be able to as well.
    void check_walkable(const Drawing& drawing, const Occupancy& occupancy) const {
        Grid<std::uint8_t> unreached = drawing.picture;
        unreached[drawing.heart] = 0;
        for (std::vector<Cell> pending{drawing.heart}; !pending.empty();) {
            const Cell from = pending.back();
            pending.pop_back();
            for (const Cell step : four_steps) {
                if (unreached.value_or(from + step, 0) == 0 || !lane_is_clear(from, from + step)) continue;
                unreached[from + step] = 0;
                pending.push_back(from + step);
            }
        }
        for (std::size_t index = 0; index < unreached.values().size(); ++index) {
            const Cell square = unreached.cell_at(index) + room_.min;
            const bool furnished = occupancy.at(on_floor(square, 0)).kind == Thing::Kind::Furniture;
            if (unreached.values()[index] == 0 || furnished) continue;
            refuse(square, "furniture shuts this square off from the middle of the room",
                   fmt::format("leave a way {} m wide along the middles of the squares", party_standing.width_m));
        }
    }

    [[nodiscard]] std::vector<DoorPlace> find_doors(const Drawing& drawing) const {
        std::vector<Cell> marked;
        for (const Json& place : document_.root["door_places"].items()) {
            marked.push_back({place.at(0).small_integer(), place.at(2).small_integer()});
        }
        const Grid<Tile>& tiles = dungeon_.floors.front();
        for (std::size_t index = 0; index < tiles.values().size(); ++index) {
            const Tile tile = tiles.values()[index];
            if (is_open(tile) && !is_room(tile)) marked.push_back(tiles.cell_at(index));
        }
        std::vector<DoorPlace> doors;
        for (const Cell square : marked) {
            const Cell door = square - room_.min;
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
    Room room_;
};

void turn_furniture(Furniture& piece, Turn turn) {
    // Subtracting, unlike negating, never makes a negative zero.
    if (turn.flips_x) piece.offset_m.x = 0 - piece.offset_m.x;
    if (turn.flips_z) piece.offset_m.z = 0 - piece.offset_m.z;
    if (!turn.swaps) return;
    std::swap(piece.offset_m.x, piece.offset_m.z);
    std::swap(piece.size_m.x, piece.size_m.z);
}

Stamp turned_stamp(const Drawing& drawing, Turn turn) {
    const Cell size{drawing.picture.width(), drawing.picture.height()};
    Stamp stamp = stamp_of(turned(drawing.picture, turn));
    stamp.heart = turn.of(drawing.heart, size);
    stamp.furniture = drawing.furniture;
    stamp.packs = drawing.packs;
    for (Furniture& piece : stamp.furniture) {
        piece.at = on_floor(turn.of(cell_of(piece.at), size), 0);
        turn_furniture(piece, turn);
    }
    for (Pack& pack : stamp.packs) pack.at = on_floor(turn.of(cell_of(pack.at), size), 0);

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

std::vector<Stamp> stamps_of(const SheetRoom& sheet) {
    const Drawing drawing = sheet.drawing();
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

void read_room_sheet(const Document& document, HandmadeRoom& room, const std::vector<Monster>& monsters) {
    throw_if_errors(document);
    Diagnostics found;
    Dungeon dungeon = read_room(document, found);
    throw_if_errors(document, found);
    const SheetRoom sheet(document, std::move(dungeon));
    sheet.check_members(monsters);
    room.stamps = stamps_of(sheet);
    if (room.place == Place::Lift && !room.stamps.front().packs.empty()) {
        sheet.refuse("/packs/0", "the lift's room is safe, so it cannot hold a pack", "take the pack out");
    }
}

bool is_handmade_room(const Json& root) { return root.has("door_places") && !root.has("start"); }

void check_handmade_room(const Document& document, Diagnostics& out) {
    Dungeon dungeon = read_room(document, out);
    if (has_errors(out)) return;
    try {
        stamps_of(SheetRoom(document, std::move(dungeon)));
    } catch (const RoomFault& refusal) {
        out.push_back(refusal.fault());
    }
}

}  // namespace deadfall
