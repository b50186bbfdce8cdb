#pragma once

#include <span>
#include <string>

#include "libgen/io/json.hpp"

// Game time and the event log, shared by the rockfall and vent simulators.
namespace deadfall {

// Steps of game time. A run starts at tick 0, and whatever its first step() does happens at tick 1.
using Tick = int;

inline constexpr int ticks_per_second = 60;
inline constexpr double tick_s = 1.0 / ticks_per_second;
// The stated limit on the length of a run.
inline constexpr double longest_run_s = 3600;

constexpr double seconds_in(Tick ticks) { return static_cast<double>(ticks) / ticks_per_second; }
// The fewest ticks that last `seconds`. Times far beyond any run saturate, so sums of a few cannot overflow.
[[nodiscard]] Tick ticks_in(double seconds);

// Something that a game would draw, play or tell the player. Sounds are the field `cue`, and text for the
// player is `message`.
struct Event {
    Tick tick = 0;
    std::string type;  // snake_case, and permanent once released
    Json fields;       // an object, whose keys are neither `time_s` nor `type`; round its numbers
    bool operator==(const Event&) const = default;
};

// `time_s`, `type`, then the event's own fields.
[[nodiscard]] Json event_json(const Event& event);
[[nodiscard]] Event event_from_json(const Json& json);
// One object a line.
[[nodiscard]] std::string events_jsonl(std::span<const Event> events);
// The event's own fields for a person: "duct d1, member meat_sack".
[[nodiscard]] std::string event_details(const Event& event);

}  // namespace deadfall
