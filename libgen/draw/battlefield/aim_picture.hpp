#pragma once

#include <span>

#include "libgen/draw/picture.hpp"
#include "libgen/trial/aim.hpp"

namespace deadfall {

struct Battlefield;

// The ground round a target, each candidate release point coloured by its reach, and the chosen one's tracks.
// `aim` should come from a search with `survey` set. It need not have found an answer.
[[nodiscard]] Picture aim_picture(const Battlefield& battlefield, const Trap& wanted, const Aim& aim);

// The whole map with ambush sites, numbered from the best.
[[nodiscard]] Picture sites_picture(const Battlefield& battlefield, std::span<const AimedTrap> ranked);

}  // namespace deadfall
