#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libgen/sim/run.hpp"
#include "libgen/sim/vent/sim.hpp"

// A run in a dungeon with its script: from a scenario file, or the tour that `simulate DUNGEON` makes.
namespace deadfall {

struct VentStep {
    enum class Kind : std::uint8_t { Order, Stop, Reload };
    Kind kind = Kind::Order;
    PartyOrder order;
    std::string_view command;  // as a scenario spells it
    Tick at = 0;
    std::optional<Vec3> near_m;  // it then waits for the party to come within `within_m` of here
    double within_m = 0;
};

struct VentScenario {
    std::string title;
    PartyStart start;
    std::vector<VentStep> steps;
    std::vector<Expectation> expectations;
    std::optional<Tick> duration;  // a tour has none: it lasts until its orders are done, and makes its own checks
};

[[nodiscard]] std::span<const EventType> vent_event_types();
[[nodiscard]] const Shape& vent_scenario_shape();

// The faults that show without the dungeon: format, shape, steps and expectations.
void check_vent_scenario(const Json& root, Diagnostics& out);
// Reports those, and what the scenario names that this dungeon lacks. Play the result only if none is an error.
[[nodiscard]] VentScenario read_vent_scenario(const Json& root, const Dungeon& dungeon, Diagnostics& out);

// From the start into each ambush, up each vent and through its duct, back down it, and last to the goal. If a play
// can strand the party, it comes first. The party begins a new play whenever only that lets it go on.
[[nodiscard]] VentScenario tour_of(const Dungeon& dungeon);
// Whether the events of a tour show each of those done, and if not, what is in the way.
[[nodiscard]] std::vector<Check> tour_checks(const Dungeon& dungeon, std::span<const Event> events);
// A failed check for each ambush that cannot be armed.
[[nodiscard]] std::vector<Check> arming_failures(const Dungeon& dungeon);

}  // namespace deadfall
