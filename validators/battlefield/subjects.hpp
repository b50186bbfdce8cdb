#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "validators/battlefield/survey.hpp"
#include "validators/battlefield/trap_rules.hpp"

// Each subject's rules stand in one file with their checks. checks.cpp runs them in order.
namespace deadfall {

using Rules = std::vector<const Rule*>;

extern const Rule off_map;
extern const Rule map_too_large;
extern const Rule mission_map_missing;

// Those that reading raises.
[[nodiscard]] Rules refusal_rules();
[[nodiscard]] Rules form_rules();

// Those that need no ground.
[[nodiscard]] Rules landscape_field_rules();
[[nodiscard]] Rules thing_rules();
[[nodiscard]] Rules bounds_rules();

// Those that need the ground.
[[nodiscard]] Rules placement_rules();
[[nodiscard]] Rules way_rules();

// Those of a mission by itself, and with its map.
[[nodiscard]] Rules mission_field_rules();
[[nodiscard]] Rules mission_map_rules();

// bounds.cpp. The entries that lie off the map, or nothing if the whole map is misplaced, so that nothing can be
// said of its ground.
[[nodiscard]] std::optional<Misread> entries_off_map(const MapSurvey& survey);
// The point that the same numbers would mean under the other `coord_system`.
[[nodiscard]] Vec2 under_other_system(const MapFrame& frame, Vec2 point);
// Says that the numbers `verb` ("fit", "hit") under the other system, and gives them `converted`.
[[nodiscard]] std::string other_system_help(const MapFrame& frame, std::string_view verb, std::string_view converted);

// mission_fields.cpp
using PositionCheck = std::function<void(const Json& point, const std::string& pointer)>;
// Where one owner's troops, buildings and waves stand. A position that is left out is given as null.
void for_each_position(const Json& setup, const std::string& setup_pointer, const PositionCheck& check);

}  // namespace deadfall
