#pragma once

#include <span>

#include "libgen/draw/picture.hpp"
#include "libgen/measure/changes.hpp"

namespace deadfall {

// Both maps' overviews, with each change ringed where it was and where it is, numbered from 1 and listed below.
[[nodiscard]] Picture before_and_after(const Dungeon& old_map, const Dungeon& new_map, std::span<const Change> changes);
[[nodiscard]] Picture before_and_after(const Battlefield& old_map, const Battlefield& new_map,
                                       std::span<const Change> changes);

}  // namespace deadfall
