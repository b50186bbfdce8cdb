#pragma once

#include <vector>

#include "validators/battlefield/survey.hpp"

// The lint of rockfall traps and hill caches.
namespace deadfall {

// The faults of reading a map's traps.
void check_trap_fields(const BattlefieldMap& map, Diagnostics& out);

// These run on any map that can be read.
[[nodiscard]] std::vector<const Rule*> trap_field_rules();
// These need the ground.
[[nodiscard]] std::vector<const Rule*> trap_trial_rules();
// These run on a mission whose map has its ground.
[[nodiscard]] inline std::vector<const Rule*> trap_mission_rules() { return {}; }

// The check of `ai-trap-never-fires` on a mission, which says who the AIs are, is in mission_map.cpp.
extern const Rule ai_trap_never_fires;

void check_trap_owners(const BattlefieldMap& map, Diagnostics& out);
void check_cache_ids(const MapSurvey& survey);
void check_trap_trials(const MapSurvey& survey);

// The trap rules that do not yet carry their checks.
inline void check_unconverted_traps(const MapSurvey& survey, bool on_ground) {
    if (!on_ground && !survey.in_missions) check_trap_owners(survey.map, survey.out);
    if (!on_ground) return;
    check_cache_ids(survey);
    check_trap_trials(survey);
}

}  // namespace deadfall
