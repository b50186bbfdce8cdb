#pragma once

#include <map>
#include <string>

#include "validators/battlefield/barriers.hpp"

namespace deadfall {

// Where a player can ever bring troops: those that they have or are sent, and any that a barracks of theirs can
// train, or one that they can capture. It errs on the player's side, so what it cannot reach, no play can.
class PlayerReach {
public:
    PlayerReach(const Match& match, int player);

    [[nodiscard]] bool has_builders() const { return !builders_.empty(); }
    [[nodiscard]] bool troops_reach(Destination place) const { return reaches(troops_, place); }
    [[nodiscard]] bool builders_reach(Destination place) const { return reaches(builders_, place); }
    // What keeps the ablest of them from a place that they do not reach.
    [[nodiscard]] std::string barrier_to(Destination place, BarrierNamer& namer) const;

private:
    // For each way of moving, a place where such troops start in each area that has one.
    using Starts = std::map<Mover, std::map<AreaId, Destination>>;

    void add(Starts& starts, const Mover& mover, Destination place) const;
    void add_barracks(const Structure& barracks, const std::vector<int>& allies);
    [[nodiscard]] bool reaches(const Starts& starts, Destination place) const;

    const Match* match_;
    Starts troops_;
    Starts builders_;
};

}  // namespace deadfall
