#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "libgen/io/shape.hpp"
#include "libgen/sim/event.hpp"

namespace deadfall {

// A claim about a run's events, as one item of a scenario's `expect`:
//     {"name": "two drop", "event": "member_drops", "with": {"duct": "d1"}, "at_least": 2, "by_s": 9}
struct Expectation {
    std::string name;
    std::string event;
    Json with;            // fields that the event must have, with these values
    std::string sum;      // a field to add up; if empty the events are counted
    double at_least = 1;  // 0 when the file gives `at_most` alone
    std::optional<double> at_most;
    double after_s = 0;  // both ends of the window are included
    std::optional<double> by_s;
};

// One line of a run's result. A run with no scenario makes its own.
struct Check {
    std::string name;
    bool passed = false;
    std::string found;  // what happened, in words
};

// The fields that one type of event can have. Scenarios are checked against a simulator's list of these, since
// an expectation that names nothing real would pass `"at_most": 0` for ever.
struct EventType {
    std::string_view type;
    std::vector<std::string_view> fields;
};

[[nodiscard]] Shape expectation_shape(std::span<const EventType> types);
// Reads the `expect` list of a scenario, whose shape the caller checks, and reports fields that its event lacks.
[[nodiscard]] std::vector<Expectation> read_expectations(const Fields& scenario, std::span<const EventType> types,
                                                         Diagnostics& out);
[[nodiscard]] std::vector<Check> check_expectations(std::span<const Expectation> expectations,
                                                    std::span<const Event> events);

}  // namespace deadfall
