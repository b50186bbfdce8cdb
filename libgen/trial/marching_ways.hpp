#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libgen/trial/mission_cast.hpp"

// The ways that troops take across a battlefield, along which ambush sites are looked for.
namespace deadfall {

struct MarchingWay {
    std::string name;  // "the road at /roads/3", "the route from player 1 to player 2"
    std::vector<Vec2> points;
    bool is_road = false;
};

// What lies between the first bases of two seats, for the troops of the first.
struct BaseRoute {
    int from_player = 0;
    int to_player = 0;
    std::optional<March> march;
    std::optional<Barrier> barrier;  // with neither, only a raft joins them
};

// For each pair of the first eight seats that have a base.
[[nodiscard]] std::vector<BaseRoute> routes_between_bases(const Navigation& navigation, const BattlefieldMap& map,
                                                          TroopClass troop);

// The map's roads, and then the routes between its bases.
[[nodiscard]] std::vector<MarchingWay> ways_of_map(const Playfield& field, const BattlefieldMap& map);

// The ways that the enemies of `holder_id` must march: a wave's to the player's camp, the player's to each enemy base
// and each place that the mission sends them to, and an AI's to the bases of the player and of the holder's side.
[[nodiscard]] std::vector<MarchingWay> ways_of_enemies(const Playfield& field, const MissionCast& mission,
                                                       int holder_id);

}  // namespace deadfall
