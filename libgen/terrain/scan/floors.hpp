#pragma once

#include <functional>
#include <span>

#include "libgen/terrain/scan/brinks.hpp"
#include "libgen/terrain/scan/patch.hpp"

namespace deadfall::scan {

// A stretch of patches whose contours are straight and parallel, as they are only on ground that was made.
using Floor = std::span<const Patch>;

// Calls `visit` with each floor that one of the brinks leads to. It may reach beyond their rows, and is the same
// whichever band it is found from. `step_m` is what the heights were rounded to.
void visit_floors(const HeightField& field, const BandOfBrinks& band, double step_m,
                  const std::function<void(Floor)>& visit);

}  // namespace deadfall::scan
