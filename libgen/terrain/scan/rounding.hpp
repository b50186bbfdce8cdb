#pragma once

#include <vector>

#include "libgen/terrain/scan/brinks.hpp"

namespace deadfall::scan {

// The step that the heights were rounded to, or 0 if the brinks show none. It is read from the heights so that the
// same ground gives the same ramps in any format.
[[nodiscard]] double rounding_step_m(const HeightField& field, const std::vector<BandOfBrinks>& bands);

}  // namespace deadfall::scan
