#pragma once

#include <optional>

#include "libgen/battlefield/trap.hpp"
#include "libgen/sim/rockfall/playfield.hpp"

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
// follows the bends of a gorge. It goes round buildings where there is room, and else through them. Nothing if
// no troop can enter the zone.
[[nodiscard]] std::optional<ColumnPath> plan_column(const Playfield& field, const Trap& trap);

// The same march, but setting out from `home`. Nothing unless an open route leads from there.
[[nodiscard]] std::optional<ColumnPath> plan_column_from(const Playfield& field, const Trap& trap, const Mover& mover,
                                                         Vec2 home);

}  // namespace deadfall
