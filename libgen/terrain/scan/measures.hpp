#pragma once

#include "libgen/terrain/scan/network.hpp"
#include "libgen/terrain/scan/way.hpp"

// How much a way and the ground round it look like a ramp. No measure depends on base height or heading, or tells
// left from right. After a change to them or to how ways are traced, fit the networks again: see docs/ramp-scan.md.
namespace deadfall::scan {

// The first two only save time: each reads little ground, and spares most false leads the next, dearer step.
using SeedNetwork = Network<22, 16>;
using GlanceNetwork = Network<18, 16>;
using SurveyNetwork = Network<58, 48>;

[[nodiscard]] SeedNetwork::Inputs seed_measures(const Scale& scale, const Seed& seed);
[[nodiscard]] GlanceNetwork::Inputs glance_measures(const Scale& scale, const Way& way);
[[nodiscard]] SurveyNetwork::Inputs survey_measures(const Scale& scale, const Way& way);

// The odds that a seed, and then the way glanced through it, will prove to be on a ramp.
extern const SeedNetwork seed_network;
extern const GlanceNetwork glance_network;
// The odds that a surveyed way is a ramp, with its crest in the right place.
extern const SurveyNetwork survey_network;

}  // namespace deadfall::scan
