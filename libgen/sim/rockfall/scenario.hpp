#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libgen/sim/rockfall/sim.hpp"
#include "libgen/sim/run.hpp"

// A rockfall run with its script: from a scenario file, or made in code by a trial.
namespace deadfall {

struct Battlefield;

// A Move of a group of three is three orders.
inline constexpr std::size_t most_scenario_orders = 4096;

// Holds once any living one of `troops` is in the place.
struct Proximity {
    std::vector<TroopId> troops;
    Vec2 near;
    double within_m = 0;
    std::optional<std::string> in_reach_of;  // a trap's id, in place of the circle: where an AI would count them
};

struct RockfallStep {
    Tick at = 0;
    std::optional<Proximity> when;
    RockfallOrder order;
    std::vector<TroopId> troops;  // each is given the order; empty for TriggerRockfall
};

struct RockfallScenario {
    std::string title;
    RockfallSetup setup;
    std::vector<RockfallStep> steps;
    std::vector<Expectation> expectations;
    Tick duration = 0;
    // Sooner than `duration`, once no boulder moves, and either every trap is spent or nothing else is afoot.
    bool ends_when_still = false;
    bool ends_at_first_strike = false;
};

[[nodiscard]] std::span<const EventType> rockfall_event_types();
// Every value that this field of an event can have, if it is always one of a few words.
[[nodiscard]] std::optional<std::vector<std::string_view>> rockfall_event_words(std::string_view field);
[[nodiscard]] const Shape& rockfall_scenario_shape();

// The faults that show without the map: format, shape and expectations.
void check_rockfall_scenario(const Json& root, Diagnostics& out);
// Reports those, and the faults of its troops and steps on this battlefield. Play the result only if none of them
// is an error. A step that names a missing trap is a warning, since the run then shows what comes of it.
// Throws GroundLimitError, as Navigation does.
[[nodiscard]] RockfallScenario read_rockfall_scenario(const Json& root, const Battlefield& battlefield,
                                                      Diagnostics& out);

}  // namespace deadfall
