#include "validators/dungeon/checks.hpp"

#include "validators/dungeon/survey.hpp"

namespace deadfall {

void check_dungeon(const Dungeon& dungeon, Diagnostics& out, const RulesOff& off) {
    check_dungeon(dungeon, find_rooms(dungeon), out, off);
}

void check_dungeon(const Dungeon& dungeon, const Rooms& rooms, Diagnostics& out, const RulesOff& off) {
    static const std::vector<const Rule*> rules = dungeon_rules();
    if (!dungeon.floors.empty()) run_rules(rules, DungeonSurvey(dungeon, rooms), off, out);
}

std::vector<const Rule*> dungeon_rules() {
    using namespace dungeon_lint;
    std::vector<const Rule*> all;
    for (const Rules rules : {reading_rules(), layout_rules(), stairs_rules(), door_rules(), furniture_rules(),
                              lock_rules(), duct_rules(), vent_rules(), monster_rules(), walk_rules(), play_rules()}) {
        all.insert(all.end(), rules.begin(), rules.end());
    }
    return all;
}

}  // namespace deadfall
