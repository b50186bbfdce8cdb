#pragma once

#include <vector>

#include "libgen/terrain/scan/judge.hpp"

namespace deadfall::scan {

// The ramps whose floors are exactly level across, and run from level ground to level ground between steeper flanks.
// Each line is the true middle of its floor. One that reaches over many rows may be given twice.
[[nodiscard]] std::vector<Candidate> paved_ramps(const HeightField& field);

}  // namespace deadfall::scan
