#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

// What both simulators share.
namespace deadfall::api {

// The game time that one step() stands for.
inline constexpr double step_s = 1.0 / 60;

// World metres; y is up.
struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
};

// Something that a game would draw, play or tell the player, as in the JSON of `deadfall simulate`.
struct Event {
    // A place is a list of numbers. Any other list or object is its JSON text.
    using Value = std::variant<bool, double, std::string, std::vector<double>>;

    double time_s = 0;
    std::string type;
    std::map<std::string, Value> fields;
    bool operator==(const Event&) const = default;
};

}  // namespace deadfall::api
