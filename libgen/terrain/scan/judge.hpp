#pragma once

#include <cstdint>
#include <vector>

#include "libgen/terrain/scan/way.hpp"

namespace deadfall::scan {

// From the least sure to the most.
enum class Verdict : std::uint8_t { likely, faintly_built, built, paved };

struct Candidate {
    Way way;
    Verdict verdict = Verdict::likely;
    double merit = 0;  // comparable only between two of one verdict
};

// A glanced way, surveyed and straightened.
[[nodiscard]] std::optional<Way> fitted(const Scale& scale, const Way& glanced);

// The strip through a seed, if it is a built ramp.
[[nodiscard]] std::optional<Way> built_strip(const Scale& scale, const Seed& seed);

// Adds the ways through a seed that are ramps.
void add_candidates(const Scale& scale, const Seed& seed, std::vector<Candidate>& candidates);

}  // namespace deadfall::scan
