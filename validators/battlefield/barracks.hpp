#pragma once

#include <algorithm>
#include <vector>

#include "libgen/battlefield/match.hpp"

namespace deadfall {

// Not valid() where the mover can stand nowhere in the place.
[[nodiscard]] inline AreaId largest_area_at(const Reachability& reach, Destination place) {
    const std::vector<AreaId> areas = reach.areas_at(place);
    const auto largest = std::max_element(areas.begin(), areas.end(), [&](AreaId one, AreaId other) {
        return reach.cells_in(one) < reach.cells_in(other);
    });
    return largest == areas.end() ? AreaId{} : *largest;
}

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
                .push_back({&structure, yard, largest_area_at(match.navigation.of(), yard)});
        }
    }
};

}  // namespace deadfall
