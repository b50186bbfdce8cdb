#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <vector>

#include "libgen/sim/run.hpp"

// A simulator's run as the page replays it: where everything was at each moment, and what happened.
namespace deadfall {

// Values over time. It keeps only the ticks that a straight line between their neighbours would miss.
class Keyframes {
public:
    // Ticks must rise.
    void add(Tick tick, std::initializer_list<double> values);
    // For one value that has held since it was last given, and is 0 at first.
    void change(Tick tick, double value);

    [[nodiscard]] bool empty() const { return frames_.empty(); }
    [[nodiscard]] Json json() const;

private:
    struct Keyframe {
        Tick tick = 0;
        std::vector<double> values;
    };

    std::vector<Keyframe> frames_;
    std::vector<double> slopes_;  // for each tick, at the start of the last stretch
};

class Recording {
public:
    // Returns its entry, for any further detail.
    Json& add_actor(std::string_view kind, const std::string& label, double width_m, double height_m,
                    const Keyframes& frames);
    // One that never moved is left out.
    void add_prop(const std::string& name, const Keyframes& frames);
    // Whether each was met goes into the summary.
    void add_checks(std::span<const Check> checks);
    [[nodiscard]] Json json(std::span<const Event> events, Tick ticks) const;

    std::vector<std::string> summary;
    Tick opens_at = 0;  // where the page starts to play it

private:
    Json actors_ = Json::list();
    Json props_ = Json::list();
};

}  // namespace deadfall
