#pragma once

#include "libgen/io/json.hpp"
#include "libgen/io/shape.hpp"

// What `stats --format json` prints: `metrics` by name, as in a sweep, and for a battlefield `seats` and
// `gaps_percent`.
namespace deadfall {

struct Battlefield;
struct Dungeon;
struct Mission;

[[nodiscard]] Json stats_json(const Dungeon& dungeon);
// With a mission, the seats are its owners, with its teams, buildings and troops. The metrics are still the map's.
[[nodiscard]] Json stats_json(const Battlefield& battlefield, const Mission* mission = nullptr);

[[nodiscard]] const Shape& stats_output_shape();

}  // namespace deadfall
