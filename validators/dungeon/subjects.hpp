#pragma once

#include <span>
#include <string>
#include <vector>

#include "libgen/dungeon/walk/obstacles.hpp"
#include "libgen/dungeon/walk/walk_map.hpp"
#include "libgen/dungeon/words.hpp"
#include "validators/rule.hpp"

// The dungeon rules, a file to each subject.
namespace deadfall::dungeon_lint {

// What is measured once for all the rules. The dungeon must have floors, and it and its rooms must outlive this.
struct Survey {
    Survey(const Dungeon& surveyed, const Rooms& its_rooms);

    const Dungeon& dungeon;
    const Rooms& rooms;
    Obstacles obstacles;
    std::vector<DuctFault> duct_faults;
    WalkMap map;
    std::vector<Blockage> blockages;
};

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
[[nodiscard]] Rules furniture_rules();
[[nodiscard]] Rules lock_rules();
[[nodiscard]] Rules duct_rules();
[[nodiscard]] Rules vent_rules();
[[nodiscard]] Rules monster_rules();
[[nodiscard]] Rules walk_rules();

void check_layout(const Survey& survey, Diagnostics& out);
void check_furniture(const Survey& survey, Diagnostics& out);
void check_locks(const Survey& survey, Diagnostics& out);
void check_ducts(const Survey& survey, Diagnostics& out);
void check_vents(const Survey& survey, Diagnostics& out);
void check_monsters(const Survey& survey, Diagnostics& out);
void check_walk(const Survey& survey, Diagnostics& out);

// "/packs/2/at", or with no key "/packs/2".
[[nodiscard]] std::string pointer_to(std::string_view list, std::size_t index, std::string_view key = {});
// Whether the walker has already blamed this piece for something.
[[nodiscard]] bool blocks_the_way(const Survey& survey, FurnitureId piece);

}  // namespace deadfall::dungeon_lint
