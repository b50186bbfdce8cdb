#pragma once

#include <string>
#include <vector>

#include "libgen/sim/rockfall/state.hpp"

// What a film strip of a rockfall run shows, as data. Kill zones come from kill_zone_of() of each trap.
namespace deadfall {

class Playfield;
struct RockfallScenario;

// A dead soldier, flung from where his troop stood to where he is now.
struct Casualty {
    TroopId troop;
    Vec2 from;
    Vec2 at;
};

struct RockfallFrame {
    std::string caption;  // one sentence of up to about 80 characters, without the time
    RockfallState state;  // its `tick` is the frame's time
    // The path so far of every boulder released, those since removed included.
    std::vector<std::vector<Vec2>> trails;
    std::vector<Casualty> casualties;  // all so far
    std::vector<Vec2> dust;            // landings and strikes of the last moments
};

struct RockfallFilm {
    std::string title;
    RockfallSetup setup;
    // The corners of a box round the action, with a margin, for every frame to show. It may overhang the map.
    Vec2 view_min;
    Vec2 view_max;
    std::vector<RockfallFrame> frames;  // twelve
};

// Plays the scenario from its start, and chooses the frames at its key events.
[[nodiscard]] RockfallFilm record_film(const Playfield& field, const RockfallScenario& scenario);

}  // namespace deadfall
