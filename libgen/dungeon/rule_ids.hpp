#pragma once

#include "libgen/core/diagnostic.hpp"

// The rules that the readers of dungeons, sheets and Tiled maps raise. Their explanations stand in validators/.
namespace deadfall::rule_id {

inline constexpr RuleId square_off_map{"square-off-map"};
inline constexpr RuleId dungeon_too_large{"dungeon-too-large"};
inline constexpr RuleId needs_newer_format{"needs-newer-format"};
inline constexpr RuleId unknown_tile{"unknown-tile"};
inline constexpr RuleId uneven_rows{"uneven-rows"};
inline constexpr RuleId uneven_floors{"uneven-floors"};
inline constexpr RuleId monster_mesh_unusable{"monster-mesh-unusable"};
inline constexpr RuleId sheet_syntax{"sheet-syntax"};
inline constexpr RuleId sheet_picture{"sheet-picture"};
inline constexpr RuleId sheet_duct{"sheet-duct"};
inline constexpr RuleId tiled_map{"tiled-map"};
inline constexpr RuleId tiled_class{"tiled-class"};
inline constexpr RuleId tiled_object{"tiled-object"};
inline constexpr RuleId tiled_unread_object{"tiled-unread-object"};
inline constexpr RuleId handmade_room{"handmade-room"};

}  // namespace deadfall::rule_id
