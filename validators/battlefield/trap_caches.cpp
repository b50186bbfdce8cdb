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
    if (cache.reach.fault == Fate::Wide || cache.reach.fault == Fate::FarSide) {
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

// No cache of this hill hits, and `missing` is one that misses its ramp outright.
void warn_of_hill(const MapSurvey& survey, const CachesOfHill& hill, std::size_t missing, Reporter out) {
    const AssessedCaches& caches = survey.measured<AssessedCaches>();
    const Playfield& field = survey.measured<SurveyedPlayfield>().field.value();
    // The figures that are quoted are those of `simulate`.
    const TrapAssessment cache = assess_trap(field, caches.all[missing].trap, Rigour::Figures);
    out.add(cache.trap.pointer,
            fmt::format("{} at {} misses its ramp: {}{}", ticked(cache.trap.id), survey.about(cache.trap.release),
                        cache.reason,
                        hill.size() > 1 ? fmt::format("; none of this hill's {} caches hits", hill.size()) : ""),
            cache_help(cache, *caches.ramps[missing], field.physics()));
}

void note_hill(const MapSurvey& survey, const CachesOfHill& hill, const CachesOfHill& duds, Reporter out) {
    const AssessedCaches& caches = survey.measured<AssessedCaches>();
    const TrapAssessment& cache = caches.all[duds.front()];
    std::string message = fmt::format("{} at {} {}", ticked(cache.trap.id), survey.about(cache.trap.release),
                                      cache.verdict == Verdict::Misses ? "misses its ramp" : "is weak");
    if (hill.size() > 1) message += fmt::format(" ({} failing of this hill's {} caches)", duds.size(), hill.size());
    out.add(cache.trap.pointer, std::move(message),
            fmt::format("`deadfall simulate MAP --trap {} -o film.png` shows why", cache.trap.id))
        .severity = Severity::Note;
}

void report_hill(const MapSurvey& survey, const CachesOfHill& hill, Reporter out) {
    const std::vector<TrapAssessment>& caches = survey.measured<AssessedCaches>().all;
    const Playfield& field = survey.measured<SurveyedPlayfield>().field.value();
    CachesOfHill duds;
    for (const std::size_t index : hill) {
        const Trap& cache = caches[index].trap;
        // A cache that no troop can climb to is the fault of its ramp, which has rules of its own.
        if (caches[index].verdict == Verdict::Hits || !plan_column(field, cache)) continue;
        if (field.navigation().troops_can_reach({cache.release, cache_use_radius_m(cache)})) duds.push_back(index);
    }
    if (duds.empty()) return;
    const auto hits = [&](std::size_t index) { return caches[index].verdict == Verdict::Hits; };
    const auto missing = std::find_if(duds.begin(), duds.end(),
                                      [&](std::size_t index) { return caches[index].verdict == Verdict::Misses; });
    if (missing != duds.end() && std::none_of(hill.begin(), hill.end(), hits)) {
        warn_of_hill(survey, hill, *missing, out);
    } else {
        note_hill(survey, hill, duds, out);
    }
}

void check_hill_caches(const MapSurvey& survey, Reporter out) {
    for (const CachesOfHill& hill : caches_by_hill(survey.measured<AssessedCaches>())) report_hill(survey, hill, out);
}

}  // namespace

constexpr Rule hill_cache_stalls{
    .id = RuleId("hill-cache-stalls"),
    .severity = Severity::Warning,
    .summary = "The boulders of a hill's stone caches do not get down its ramps.",
    .why =
        "The game offers a cache to whoever holds the hill, and rolling it does little or nothing. A hill is reported "
        "once, and only as a note if one of its caches hits or none is worse than weak.",
    .bad =
        R"({"terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 16, "height": 2, "entrances": [{"x": 28, "z": 32}]}]})",
    .mended =
        R"({"terrain": [{"type": "hill", "x": 44, "z": 32, "radius": 12, "height": 8, "entrances": [{"x": 32, "z": 32}]}]})",
    .setting = example::plain,
    .check = check_hill_caches,
};

}  // namespace deadfall
