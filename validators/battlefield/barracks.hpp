#pragma once

#include <algorithm>
#include <vector>

#include "libgen/battlefield/match.hpp"

namespace deadfall {

struct BarracksYard {
    const Structure* structure = nullptr;
    Destination yard;
    AreaId area;  // for a troop that nothing but terrain and props can stop
};

// A measurement of either survey: the barracks that stand on sound ground. Any other has been reported for where it
// stands.
struct Barracks {
    std::vector<BarracksYard> bases;
    std::vector<BarracksYard> neutral;

    template <typename Survey>
    explicit Barracks(const Survey& survey) {
        const Match& match = survey.match();
        for (const Structure& structure : match.structures) {
            if (!structure.is_barracks() || !match.battlefield.ground.walkable_at(structure.at) ||
                survey.misread.contains(structure.pointer))
                continue;
            const Destination yard = match.navigation.surroundings_of(structure);
            (match.players.contains(structure.player_id) ? bases : neutral)
                .push_back({&structure, yard, match.navigation.of().largest_area_at(yard)});
        }
    }
};

}  // namespace deadfall
