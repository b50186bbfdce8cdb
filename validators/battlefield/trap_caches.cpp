// Hill caches that do not work. The game makes a fan of them at a wide entrance, so a hill is reported once.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "libgen/core/text.hpp"
#include "validators/battlefield/examples.hpp"
#include "validators/battlefield/trap_rules.hpp"

namespace deadfall {
namespace {

// Ramps that were found in heights name no hill. Caches this near each other are taken to be on one.
constexpr double same_hill_m = 20;

struct AssessedCaches : AssessedTraps {
    explicit AssessedCaches(const MapSurvey& survey) : AssessedTraps(survey, true) {}
};

// Indices into AssessedCaches.
using CachesOfHill = std::vector<std::size_t>;

std::vector<CachesOfHill> caches_by_hill(const AssessedCaches& caches) {
    std::vector<CachesOfHill> hills;
    std::map<std::string, std::size_t> hill_at_pointer;
    for (std::size_t index = 0; index < caches.all.size(); ++index) {
        const Trap& cache = caches.all[index].trap;
        const auto is_near = [&](const CachesOfHill& hill) {
            return distance(caches.all[hill.front()].trap.release, cache.release) < same_hill_m;
        };
        const std::string pointer = cache.pointer.substr(0, cache.pointer.find("/entrances"));
        const std::size_t hill =
            pointer.empty()
                ? static_cast<std::size_t>(std::find_if(hills.begin(), hills.end(), is_near) - hills.begin())
                : hill_at_pointer.emplace(pointer, hills.size()).first->second;
        if (hill == hills.size()) hills.emplace_back();
        hills[hill].push_back(index);
    }
    return hills;
}

std::string cache_help(const TrapAssessment& cache, const Ramp& ramp, const BoulderPhysics& physics) {
    if (cache.flaw == TrapFlaw::ColumnUnhurt || cache.reach.fault == Fate::Wide || cache.reach.fault == Fate::FarSide) {
        return fmt::format(
            "try the entrance a few cells aside, or narrower. `deadfall simulate MAP --trap {} -o film.png` shows "
            "where the boulders go",
            cache.trap.id);
    }
    return fmt::format(
        "boulders gather speed only above {} degrees, and this ramp climbs {} m in {} m: make the hill higher or its "
        "ramp shorter",
        decimal(least_speeding_slope_deg(physics), 1), decimal(ramp.climb_m, 1),
        decimal(distance(ramp.foot, ramp.top), 0));
}

void report_hill(const MapSurvey& survey, const CachesOfHill& hill, Reporter out) {
    const AssessedCaches& caches = survey.measured<AssessedCaches>();
    const auto hits = [&](std::size_t index) { return caches.all[index].verdict == Verdict::Hits; };
    // A cache that no troop can get to is the fault of its ramp, which has rules of its own.
    const auto is_dud = [&](std::size_t index) {
        return !hits(index) && caches.all[index].flaw != TrapFlaw::PileOutOfReach;
    };
    const auto worst_first = [&](std::size_t one, std::size_t other) {
        return std::pair(!is_dud(one), caches.all[one].verdict) < std::pair(!is_dud(other), caches.all[other].verdict);
    };
    const std::size_t worst = *std::min_element(hill.begin(), hill.end(), worst_first);
    if (!is_dud(worst)) return;

    const Playfield& field = survey.measured<SurveyedPlayfield>().field.value();
    const TrapAssessment cache = assess_trap(field, caches.all[worst].trap, Rigour::Figures);
    const auto duds = static_cast<std::size_t>(std::count_if(hill.begin(), hill.end(), is_dud));
    std::string message = fmt::format("{} at {} {}: {}", ticked(cache.trap.id), survey.about(cache.trap.release),
                                      cache.verdict == Verdict::Misses ? "misses its ramp" : "is weak", cache.reason);
    if (hill.size() > 1) {
        message += duds == hill.size() ? fmt::format("; none of this hill's {} caches hits", hill.size())
                                       : fmt::format("; {} of this hill's {} caches fail", duds, hill.size());
    }
    Diagnostic& finding =
        out.add(cache.trap.pointer, std::move(message), cache_help(cache, *caches.ramps[worst], field.physics()));
    if (std::any_of(hill.begin(), hill.end(), hits)) finding.severity = Severity::Note;
}

void check_hill_caches(const MapSurvey& survey, Reporter out) {
    for (const CachesOfHill& hill : caches_by_hill(survey.measured<AssessedCaches>())) report_hill(survey, hill, out);
}

}  // namespace

constexpr Rule hill_cache_stalls{
    .id = RuleId("hill-cache-stalls"),
    .severity = Severity::Warning,
    .summary = "A hill's stone caches do not hurt a column that climbs its ramps.",
    .why =
        "The game offers a cache to whoever holds the hill, and rolling it does little or nothing. A hill is reported "
        "once, and only as a note if some of its caches hit.",
    .bad =
        R"({"terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 16, "height": 2, "entrances": [{"x": 28, "z": 32}]}]})",
    .mended =
        R"({"terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 12, "height": 8, "entrances": [{"x": 32, "z": 32}]}]})",
    .setting = example::plain,
    .check = check_hill_caches,
};

}  // namespace deadfall
