#include "validators/dungeon/survey.hpp"

#include <fmt/core.h>

#include "libgen/core/text.hpp"
#include "libgen/dungeon/walk/doorways.hpp"

namespace deadfall {

DungeonSurvey::DungeonSurvey(const Dungeon& surveyed, const Rooms& its_rooms)
    : dungeon(surveyed),
      rooms(its_rooms),
      obstacles(surveyed),
      map(surveyed),
      doors(door_squares(surveyed)),
      proof(map, rooms, obstacles, Faults::Forgiven) {}

bool DungeonSurvey::is_blamed(FurnitureId piece) const {
    return std::ranges::any_of(proof.findings().blockages, [&](const Blockage& blockage) {
        return blockage.first == piece || blockage.second == piece;
    });
}

const Occupancy& DungeonSurvey::occupancy() const { return occupancy_ ? *occupancy_ : occupancy_.emplace(dungeon); }

namespace dungeon_lint {

std::string pointer_to(std::string_view list, std::size_t index, std::string_view key) {
    return fmt::format("/{}/{}{}{}", list, index, key.empty() ? "" : "/", key);
}

void add_at_square(Square at, std::string message, std::string help, Reporter out) {
    out.add(fmt::format("/floors/{}/rows/{}", at.floor, at.z), std::move(message), std::move(help)).character = at.x;
}

void report_no_door(const Dungeon& dungeon, Square at, std::string pointer, Reporter out) {
    const auto step =
        std::ranges::find_if(eight_steps, [&](Cell side) { return dungeon.tile(at + side) == Tile::Door; });
    out.add(std::move(pointer), fmt::format("{} is {}, not a door", square_text(at), tile_text(dungeon.tile(at))),
            step != eight_steps.end() ? fmt::format("did you mean the door at {}?", square_text(at + *step))
                                      : "draw a `+` there, or give the square of one");
}

std::string Placed::pointer() const {
    constexpr std::array<std::string_view, 6> keys{"start", "goal", "keys", "levers", "packs", "furniture"};
    const std::string_view key = keys[static_cast<std::size_t>(kind)];
    return kind == Kind::Start || kind == Kind::Goal ? fmt::format("/{}", key) : pointer_to(key, index, "at");
}

std::string Placed::text(const Dungeon& dungeon) const {
    switch (kind) {
        case Kind::Start:
            return "the start";
        case Kind::Goal:
            return "the goal";
        case Kind::Key:
            return "the key " + ticked(dungeon.keys[index].id);
        case Kind::Lever:
            return "the lever " + ticked(dungeon.levers[index].id);
        case Kind::Pack:
            return dungeon.packs[index].id.empty() ? "this pack" : pack_text(dungeon.packs[index]);
        case Kind::Furniture:
            break;
    }
    return "the " + ticked(dungeon.furniture[index].kind);
}

}  // namespace dungeon_lint
}  // namespace deadfall
