#pragma once

#include <functional>
#include <vector>

#include "libgen/battlefield/mission.hpp"
#include "libgen/load/mission.hpp"
#include "validators/battlefield/findings.hpp"

// Each subject's checks stand in one file with their rules. checks.cpp runs them in order.
namespace deadfall {

using Rules = std::vector<const Rule*>;

// Rules that several subjects raise.
extern const Rule dropped_entry;
extern const Rule ignored_value;
extern const Rule unknown_unit;
extern const Rule off_map;
extern const Rule wrong_coord_system;
extern const Rule map_too_large;
extern const Rule ai_trap_never_fires;

// mistaken_keys.cpp: turns the note on an unknown key into `misspelt-key`, where it is plain what was meant.
void name_mistaken_keys(const Json& root, Diagnostics& general);

// refusal_rules.cpp: those that read_map() and load_battlefield() raise.
[[nodiscard]] Rules refusal_rules();

// forms.cpp. The first checks each of the file's top-level lists of objects.
void check_lists(const Json& root, const Shape& shape, Diagnostics& out);
// Points of rivers, roads and bridges are [x, z] and nothing else. Returns whether this one is.
bool check_pair(const Json& point, const std::string& pointer, std::string_view if_object, Diagnostics& out);
// Entrances, waypoints, a path hill's points and a mission's positions are {x, z} and nothing else.
void check_xz_point(const Json& point, const std::string& pointer, Diagnostics& out);
void check_xz_points(const Json& entry, const std::string& pointer, std::string_view key, Diagnostics& out);
[[nodiscard]] Rules form_rules();

// landscape_fields.cpp
void check_landscape_fields(const BattlefieldMap& map, Diagnostics& out);
[[nodiscard]] Rules landscape_field_rules();

// thing_fields.cpp
void check_thing_fields(const BattlefieldMap& map, Diagnostics& out);
void check_unit_type(const Json& entry, const std::string& pointer, Diagnostics& out);
void check_seats(const BattlefieldMap& map, Diagnostics& out);
[[nodiscard]] Rules thing_field_rules();

// trap_fields.cpp
void check_trap_fields(const BattlefieldMap& map, Diagnostics& out);
// For a map that no mission names, which is left to say who owns what.
void check_trap_owners(const BattlefieldMap& map, Diagnostics& out);
void check_cache_ids(const MapSurvey& survey);
[[nodiscard]] Rules trap_field_rules();

// bounds.cpp. Returns false if the whole map is misplaced, so that nothing more can be said of its ground.
// Adds what lies off the map to `misread`.
[[nodiscard]] bool check_bounds(const BattlefieldMap& map, Misread& misread, Diagnostics& out);
// The point that the same numbers would mean under the other `coord_system`.
[[nodiscard]] Vec2 under_other_system(const MapFrame& frame, Vec2 point);
// Says that the numbers `verb` ("fit", "hit") under the other system, and gives them `converted`.
[[nodiscard]] std::string other_system_help(const MapFrame& frame, std::string_view verb, std::string_view converted);
[[nodiscard]] Rules bounds_rules();

// trap_trials.cpp
void check_trap_trials(const MapSurvey& survey);
[[nodiscard]] Rules trap_trial_rules();

// placement.cpp
void check_placement(const MapSurvey& survey);
[[nodiscard]] Rules placement_rules();

// ways.cpp: ramps, bridges and roads.
void check_ways(const MapSurvey& survey);
[[nodiscard]] Rules way_rules();

// mission_fields.cpp
using PositionCheck = std::function<void(const Json& point, const std::string& pointer)>;
// Where one owner's troops, buildings and waves stand. A position that is left out is given as null.
void for_each_position(const Json& setup, const std::string& setup_pointer, const PositionCheck& check);
void check_mission_fields(const Mission& mission, Diagnostics& out);
[[nodiscard]] Rules mission_field_rules();

// mission_map.cpp
struct MissionSetting {
    const BattlefieldMap& map;
    const Ground* ground;  // null unless names_a_hill_cache(), or if it could not be built
    std::string map_name;
    const std::vector<MissionFile>& siblings;  // every mission of the map
};
[[nodiscard]] bool names_a_hill_cache(const Mission& mission);
void check_mission_on_map(const Mission& mission, const MissionSetting& setting, Diagnostics& out);
[[nodiscard]] Rules mission_map_rules();
extern const Rule mission_map_missing;

}  // namespace deadfall
