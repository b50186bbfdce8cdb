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
[[nodiscard]] Rules zone_id_rules();

// Those that need the ground.
[[nodiscard]] Rules placement_rules();
[[nodiscard]] Rules building_rules();
[[nodiscard]] Rules overlap_rules();
[[nodiscard]] Rules cut_off_rules();
[[nodiscard]] Rules troop_route_rules();
[[nodiscard]] Rules way_rules();
[[nodiscard]] Rules network_rules();
[[nodiscard]] Rules objective_rules();

// Those of a mission that need no map.
[[nodiscard]] Rules mission_field_rules();
[[nodiscard]] Rules mission_setup_rules();
[[nodiscard]] Rules convoy_field_rules();

// Those of a mission with its map and that map's ground.
[[nodiscard]] Rules mission_map_rules();
[[nodiscard]] Rules mission_owner_rules();
[[nodiscard]] Rules mission_placement_rules();
[[nodiscard]] Rules mission_building_rules();
[[nodiscard]] Rules mission_overlap_rules();
[[nodiscard]] Rules mission_route_rules();
[[nodiscard]] Rules mission_objective_rules();
[[nodiscard]] Rules convoy_ground_rules();

// bounds.cpp. The entries that lie off the map, or nothing if the whole map is misplaced, so that nothing can be
// said of its ground.
[[nodiscard]] std::optional<Misread> entries_off_map(const MapSurvey& survey);
// Whether a point off the map is so near it that it was drawn to reach the edge.
[[nodiscard]] bool is_just_over_edge(const MapFrame& frame, Vec2 point);
// The point that the same numbers would mean under the other `coord_system`.
[[nodiscard]] Vec2 under_other_system(const MapFrame& frame, Vec2 point);
// Says that the numbers `verb` ("fit", "hit") under the other system, and gives them `converted`.
[[nodiscard]] std::string other_system_help(const MapFrame& frame, std::string_view verb, std::string_view converted);

// mission_fields.cpp
using PositionCheck = std::function<void(const Json& point, const std::string& pointer)>;
// Every point that a mission gives. One that is left out is given as null.
void for_each_position(const Json& mission, const PositionCheck& check);

}  // namespace deadfall
