#pragma once

#include "libgen/terrain/scan/endings.hpp"
#include "libgen/terrain/scan/network.hpp"
#include "libgen/terrain/scan/way.hpp"

// How much a way and the ground round it look like a ramp. No measure depends on base height or heading, or tells
// left from right. After a change to them or to how ways are traced, fit the networks again: see docs/ramp-scan.md.
namespace deadfall::scan {

// The first two only save time: each reads little ground, and spares most false leads the next, dearer step.
using SeedNetwork = Network<22, 16, 8>;
using GlanceNetwork = Network<18, 16, 8>;
using SurveyNetwork = Network<164, 64, 64, ending_shares.size()>;
inline constexpr std::size_t most_lanes = 6;
using FanNetwork = Network<111, 32, 16, most_lanes>;

[[nodiscard]] SeedNetwork::Inputs seed_measures(const Scale& scale, const Seed& seed);
[[nodiscard]] GlanceNetwork::Inputs glance_measures(const Scale& scale, const Way& way);
[[nodiscard]] SurveyNetwork::Inputs survey_measures(const Scale& scale, const Way& way);

struct FanMeasures {
    FanNetwork::Inputs inputs{};
    Vec2 higher_side;  // a unit vector across the way
};
[[nodiscard]] FanMeasures fan_measures(const Scale& scale, const Way& way);

// The odds that a seed, and then the way glanced through it, will prove to be on a ramp.
extern const SeedNetwork seed_network;
extern const GlanceNetwork glance_network;
// The odds that a surveyed way is a ramp with its crest in the right place, for each of its endings.
extern const SurveyNetwork survey_network;
// First where the middle of a ramp's fan is: a chance of 0 puts it this far to the lower side, and 1 as far to the
// higher. Then the odds that the fan has at least two lanes, at least three, and so on.
extern const FanNetwork fan_network;
inline constexpr double furthest_fan_middle_m = 15;

}  // namespace deadfall::scan
