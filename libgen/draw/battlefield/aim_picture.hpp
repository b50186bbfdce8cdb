#pragma once

#include "libgen/draw/picture.hpp"
#include "libgen/trial/aim.hpp"

namespace deadfall {

// For a given target: the ground round it, each release point that was tried coloured by its reach, and the chosen
// one's tracks. The request should have had `survey` set, and need not have found an answer. With no target: the whole
// map with the ways that were searched and the sites on them, numbered from the best.
[[nodiscard]] Picture aim_picture(const Battlefield& battlefield, const AimReport& report);

}  // namespace deadfall
