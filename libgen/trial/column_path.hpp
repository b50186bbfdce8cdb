#pragma once

#include <optional>

#include "libgen/battlefield/trap.hpp"
#include "libgen/terrain/routes.hpp"

// The way that a trial's column takes through a kill zone or up a ramp.
namespace deadfall {

inline constexpr int column_troops = 3;
inline constexpr double column_spacing_m = 6;

struct ColumnPath {
    Route route;        // from where the last troop starts to where the column is sent
    double head_m = 0;  // where along it the first troop starts
};

// The column starts just outside the zone. It climbs a ramp from its foot to the cache. It crosses an authored
// zone through the middle, along the longest clear line, which on open ground is the one across the aim, and
// follows the bends of a gorge. Nothing if no troop can enter the zone.
[[nodiscard]] std::optional<ColumnPath> plan_column(const Ground& ground, const Trap& trap);

// The same march, but setting out from `home`. Nothing if no route leads from there.
[[nodiscard]] std::optional<ColumnPath> plan_column_from(const Ground& ground, const Trap& trap, Vec2 home);

}  // namespace deadfall
