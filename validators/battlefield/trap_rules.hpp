#pragma once

#include <optional>
#include <vector>

#include "libgen/trial/assessment.hpp"
#include "validators/battlefield/survey.hpp"

// The lint of rockfall traps and hill caches.
namespace deadfall {

// These run on any map that can be read.
[[nodiscard]] std::vector<const Rule*> trap_field_rules();
// These need the ground.
[[nodiscard]] std::vector<const Rule*> trap_trial_rules();
// These run on a mission whose map has its ground.
[[nodiscard]] std::vector<const Rule*> trap_mission_rules();

// The check of `ai-trap-never-fires` on a mission, which says who the AIs are, is in mission_map.cpp.
extern const Rule ai_trap_never_fires;

// Those of trap_trial_rules() that stand in other files.
[[nodiscard]] std::vector<const Rule*> trap_id_rules();
extern const Rule hill_cache_stalls;

// A measurement of a MapSurvey: its authored traps, or its hill caches, each at Rigour::Verdict. Those that the game
// misreads are left out, and so are all of them if there are too many to try.
struct AssessedTraps {
    explicit AssessedTraps(const MapSurvey& survey, bool hill_caches = false);

    std::vector<TrapAssessment> all;
    std::vector<const Ramp*> ramps;  // for each; null for an authored trap
};

// A measurement of a MapSurvey.
struct SurveyedPlayfield {
    explicit SurveyedPlayfield(const MapSurvey& survey);

    std::optional<Playfield> field;
    std::optional<Diagnostic> past_limit;  // why there is none
};

}  // namespace deadfall
