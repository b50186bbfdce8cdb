#include "validators/dungeon/checks.hpp"

#include <fmt/core.h>

#include "validators/dungeon/subjects.hpp"

namespace deadfall {
namespace dungeon_lint {

Survey::Survey(const Dungeon& surveyed, const Rooms& its_rooms)
    : dungeon(surveyed),
      rooms(its_rooms),
      obstacles(surveyed),
      duct_faults(deadfall::duct_faults(surveyed)),
      map(surveyed, duct_faults),
      blockages(find_blockages(map, rooms, obstacles)) {}

std::string pointer_to(std::string_view list, std::size_t index, std::string_view key) {
    return fmt::format("/{}/{}{}{}", list, index, key.empty() ? "" : "/", key);
}

bool blocks_the_way(const Survey& survey, FurnitureId piece) {
    return std::any_of(survey.blockages.begin(), survey.blockages.end(),
                       [&](const Blockage& blockage) { return blockage.first == piece || blockage.second == piece; });
}

}  // namespace dungeon_lint

void check_dungeon(const Dungeon& dungeon, Diagnostics& out, const RulesOff& off) {
    check_dungeon(dungeon, find_rooms(dungeon), out, off);
}

void check_dungeon(const Dungeon& dungeon, const Rooms& rooms, Diagnostics& out, const RulesOff& /*off*/) {
    using namespace dungeon_lint;
    if (dungeon.floors.empty()) return;
    const Survey survey(dungeon, rooms);
    for (const auto check :
         {check_layout, check_furniture, check_locks, check_ducts, check_vents, check_monsters, check_walk}) {
        check(survey, out);
    }
}

std::vector<const Rule*> dungeon_rules() {
    using namespace dungeon_lint;
    std::vector<const Rule*> all;
    for (const Rules rules : {reading_rules(), layout_rules(), furniture_rules(), lock_rules(), duct_rules(),
                              vent_rules(), monster_rules(), walk_rules()}) {
        all.insert(all.end(), rules.begin(), rules.end());
    }
    return all;
}

}  // namespace deadfall
