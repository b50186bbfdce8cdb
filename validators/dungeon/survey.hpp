#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libgen/dungeon/play/dungeon_proof.hpp"
#include "libgen/dungeon/vents.hpp"
#include "libgen/dungeon/words.hpp"
#include "validators/rule.hpp"

namespace deadfall {

// What is measured once for all the rules. The dungeon must have floors, and it and its rooms must outlive this.
struct DungeonSurvey {
    DungeonSurvey(const Dungeon& surveyed, const Rooms& its_rooms);

    // Whether the walker has already blamed this piece for something.
    [[nodiscard]] bool is_blamed(FurnitureId piece) const;
    [[nodiscard]] const Occupancy& occupancy() const;

    const Dungeon& dungeon;
    const Rooms& rooms;
    Obstacles obstacles;
    WalkMap map;
    std::vector<Square> doors;
    mutable DungeonProof proof;  // works out only what the rules that are on ask for

private:
    mutable std::optional<Occupancy> occupancy_;
};

}  // namespace deadfall

// The dungeon rules, a file to each subject.
namespace deadfall::dungeon_lint {

inline constexpr ExampleSetting two_floors{.file = "dungeon.json", .text = R"({
  "kind": "dungeon",
  "format": 1,
  "floors": [
    {"rows": ["############",
              "#...###....#",
              "#.L.+,+....#",
              "#...###....#",
              "############"]},
    {"rows": ["############",
              "#......#####",
              "#.L....#####",
              "#......#####",
              "############"]}
  ],
  "start": [1, 0, 1],
  "goal": [10, 0, 2]
})"};

using Rules = std::span<const Rule* const>;

[[nodiscard]] Rules reading_rules();
[[nodiscard]] Rules layout_rules();
[[nodiscard]] Rules stairs_rules();
[[nodiscard]] Rules door_rules();
[[nodiscard]] Rules furniture_rules();
[[nodiscard]] Rules lock_rules();
[[nodiscard]] Rules duct_rules();
[[nodiscard]] Rules vent_rules();
[[nodiscard]] Rules monster_rules();
[[nodiscard]] Rules walk_rules();
[[nodiscard]] Rules play_rules();

// "/packs/2/at", or with no key "/packs/2".
[[nodiscard]] std::string pointer_to(std::string_view list, std::size_t index, std::string_view key = {});
// Adds a finding that points at the square itself, in its floor's rows.
void add_at_square(Square at, std::string message, std::string help, Reporter out);
// For a square that is given as a door and is not one.
void report_no_door(const Dungeon& dungeon, Square at, std::string pointer, Reporter out);

// Anything that stands on a square.
struct Placed {
    enum class Kind : std::uint8_t { Start, Goal, Key, Lever, Pack, Furniture };
    Kind kind = Kind::Start;
    std::size_t index = 0;
    Square at;

    [[nodiscard]] std::string pointer() const;
    [[nodiscard]] std::string text(const Dungeon& dungeon) const;
};

template <typename Visit>
void for_each_placed(const Dungeon& dungeon, Visit visit) {
    const auto visit_all = [&](Placed::Kind kind, const auto& items) {
        for (std::size_t index = 0; index < items.size(); ++index) visit(Placed{kind, index, items[index].at});
    };
    visit(Placed{Placed::Kind::Start, 0, dungeon.start});
    visit(Placed{Placed::Kind::Goal, 0, dungeon.goal});
    visit_all(Placed::Kind::Key, dungeon.keys);
    visit_all(Placed::Kind::Lever, dungeon.levers);
    visit_all(Placed::Kind::Pack, dungeon.packs);
    visit_all(Placed::Kind::Furniture, dungeon.furniture);
}

}  // namespace deadfall::dungeon_lint
