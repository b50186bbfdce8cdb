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

inline constexpr ExampleSetting mission{"mission.json",
                                        R"({"map_path": "map.json", "player_setup": {}, "ai_setups": [{}]})",
                                        "map.json", R"({"grid": {"width": 64, "height": 64},
 "terrain": [{"type": "mountain", "x": 32, "z": 20, "width": 60, "depth": 34, "height": 12}],
 "rockfall_traps": [{"id": "scree", "release": [32, 25], "target": [32, 38], "trigger": "ai", "owner_id": 2}]})"};

}  // namespace deadfall::example
