#pragma once

#include <string>
#include <vector>

#include "libgen/sim/run.hpp"
#include "libgen/sim/vent/state.hpp"

// What a film strip of a run in a dungeon shows, as data.
namespace deadfall {

struct VentScenario;

struct VentFrame {
    std::string caption;  // up to about 80 characters, without the time or a full stop
    Tick tick = 0;
    PartyState party;      // without its route and orders
    Id<PlannedVent> vent;  // the one to show in section; not valid where the party is near none
    VentState state;       // of that vent
};

struct VentFilm {
    std::string title;
    Plan plan;
    std::vector<VentFrame> frames;  // twelve
};

// Plays the scenario as `options` say, and chooses the frames at its key events.
[[nodiscard]] VentFilm record_film(const Dungeon& dungeon, const VentScenario& scenario,
                                   const RunOptions& options = {});

}  // namespace deadfall
