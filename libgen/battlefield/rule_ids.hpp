#pragma once

#include "libgen/core/diagnostic.hpp"

// The rules that loading a map and its ground raises. Their explanations stand in validators/.
namespace deadfall::rule_id {

inline constexpr RuleId retired_key{"retired-key"};
inline constexpr RuleId invalid_grid{"invalid-grid"};
inline constexpr RuleId building_in_spawns{"building-in-spawns"};
inline constexpr RuleId invalid_structure{"invalid-structure"};
inline constexpr RuleId map_too_large{"map-too-large"};
inline constexpr RuleId trap_point_unreadable{"trap-point-unreadable"};
inline constexpr RuleId heightmap_unusable{"heightmap-unusable"};
inline constexpr RuleId heightmap_doubtful{"heightmap-doubtful"};

}  // namespace deadfall::rule_id
