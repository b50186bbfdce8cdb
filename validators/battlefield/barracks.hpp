#pragma once

#include <algorithm>
#include <vector>

#include "libgen/battlefield/match.hpp"

namespace deadfall {

// A building on the very edge of blocked ground may still serve, so it is warned of and then checked like any other.
[[nodiscard]] inline bool is_on_or_beside_walkable_ground(const Ground& ground, const Structure& building) {
    constexpr double edge_m = 1.5;
    return nearest_walkable(ground, building.at, std::max(edge_m, ground.field.cell_m)).has_value();
}

struct BarracksYard {
    const Structure* structure = nullptr;
    Destination yard;
    AreaId area;  // for a troop that nothing but terrain and props can stop
};

// A measurement of either survey: the barracks that can serve. Any other has been reported for where it stands.
struct Barracks {
    std::vector<BarracksYard> bases;
    std::vector<BarracksYard> neutral;

    template <typename Survey>
    explicit Barracks(const Survey& survey) {
        const Match& match = survey.match();
        for (const Structure& structure : match.structures) {
            if (!structure.is_barracks() || !match.battlefield.map.frame.contains(structure.at) ||
                !is_on_or_beside_walkable_ground(match.battlefield.ground, structure) ||
                survey.misread.contains(structure.pointer))
                continue;
            const Destination yard = match.navigation.surroundings_of(structure);
            (match.players.contains(structure.player_id) ? bases : neutral)
                .push_back({&structure, yard, match.navigation.of().largest_area_at(yard)});
        }
    }
};

}  // namespace deadfall
