#pragma once

#include <span>
#include <vector>

#include "libgen/dungeon/walk/square_steps.hpp"

namespace deadfall {

struct PlaceOnPlay {
    int progress = 0;  // squares along the play to where it comes nearest
    int detour = 0;    // steps from there
};

// The generator's questions about a bare dungeon, put to the one graph of how a party moves. They count whole squares
// and ignore furniture: they order the generator's choices, and prove nothing. The dungeon must outlive it, and what is
// added to that later is not seen.
class BareSurvey {
public:
    explicit BareSurvey(const Dungeon& dungeon);
    BareSurvey(const BareSurvey&) = delete;
    BareSurvey& operator=(const BareSurvey&) = delete;

    // A number for each of `squares`. Those with the same one reach each other both ways on foot, by stairs and by the
    // lift, with no lock or special door between.
    [[nodiscard]] std::vector<int> zones_of(std::span<const Square> squares);
    // Whether the party can get from one open square to another in that many steps, through any lock.
    [[nodiscard]] bool is_within(Square from, Square to, int steps);

    [[nodiscard]] const WalkMap& map() const { return map_; }
    // The one with the fewest steps.
    [[nodiscard]] const std::vector<Square>& play() const { return play_; }
    [[nodiscard]] PlaceOnPlay place_on_play(Square at);

private:
    WalkMap map_;
    SquareSteps steps_;
    Square stepped_from_ = nowhere;
    std::vector<Square> play_;
    SquareSteps from_play_;
};

}  // namespace deadfall
