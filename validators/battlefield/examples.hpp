#pragma once

#include "validators/rule.hpp"

// The maps that the rules' examples stand in.
namespace deadfall::example {

inline constexpr ExampleSetting plain{"map.json", R"({"grid": {"width": 64, "height": 64}})", {}, {}};

// A ridge along x, with its crest at z = 20 and its foot near z = 30.
inline constexpr ExampleSetting ridge{"map.json",
                                      R"({"grid": {"width": 64, "height": 64},
 "terrain": [{"type": "mountain", "x": 32, "z": 20, "width": 60, "depth": 34, "height": 12}]})",
                                      {},
                                      {}};

// A river along z, at x = 32.
inline constexpr ExampleSetting river{"map.json",
                                      R"({"grid": {"width": 64, "height": 64},
 "rivers": [{"start": [32, 0], "end": [32, 63], "width": 4}]})",
                                      {},
                                      {}};

// A hill with its ramp on the -x side.
inline constexpr ExampleSetting hill{"map.json",
                                     R"({"grid": {"width": 64, "height": 64},
 "terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 12, "height": 8, "entrances": [{"x": 32, "z": 32}]}]})",
                                     {},
                                     {}};

inline constexpr ExampleSetting skirmish{"map.json",
                                         R"({"grid": {"width": 64, "height": 64}, "structures": [
 {"type": "barracks", "x": 6, "z": 32, "player_id": 1}, {"type": "barracks", "x": 58, "z": 32, "player_id": 2}]})",
                                         {},
                                         {}};

// Two camps on the near side of a river that nothing crosses, which runs along z at x = 52.
inline constexpr ExampleSetting raid{"mission.json", R"({"id": "raid", "title": "The Raid", "map_path": "map.json",
 "player_setup": {"nation": "carthage"}, "ai_setups": [{"nation": "roman_republic"}],
 "victory_conditions": [{"type": "destroy_all_enemies"}]})",
                                     "map.json", R"({"grid": {"width": 64, "height": 64},
 "rivers": [{"start": [52, 0], "end": [52, 63], "width": 8}],
 "structures": [{"type": "barracks", "x": 10, "z": 32, "player_id": 1}, {"type": "barracks", "x": 38, "z": 32, "player_id": 2}],
 "spawns": [{"type": "carthage_bow_commander", "x": 10, "z": 44, "player_id": 1},
            {"type": "roman_field_commander", "x": 38, "z": 44, "player_id": 2}]})"};

inline constexpr ExampleSetting mission{"mission.json",
                                        R"({"map_path": "map.json", "player_setup": {}, "ai_setups": [{}]})",
                                        "map.json", R"({"grid": {"width": 64, "height": 64},
 "terrain": [{"type": "mountain", "x": 32, "z": 20, "width": 60, "depth": 34, "height": 12}],
 "rockfall_traps": [{"id": "scree", "release": [32, 25], "target": [32, 38], "trigger": "ai", "owner_id": 2}]})"};

}  // namespace deadfall::example
