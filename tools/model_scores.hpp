#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "libgen/trial/assessment.hpp"
#include "tools/ground_scores.hpp"

// Scores our ground model against ground built by the game. The `model_accuracy` program prints these figures and the
// tests hold them, so both take them from here.
namespace deadfall::test {

inline constexpr double same_height_m = 0.02;
inline constexpr double same_cache_m = 0.5;

// The map on the game's own heights, with the game's own ramps and caches.
inline Battlefield on_game_ground(Battlefield battlefield, const GameGround& game) {
    Ground& ground = battlefield.ground;
    ground.field = game.field;
    ground.ramps = game.ramps;
    measure_ramps(ground, battlefield.map.roads);
    ground.caches = battlefield.map.hill_caches ? place_caches(ground.ramps) : std::vector<StoneCache>{};
    for (std::size_t index = 0; index < std::min(ground.caches.size(), game.caches.size()); ++index) {
        ground.caches[index].at = game.caches[index];
    }
    gather_traps(battlefield);
    return battlefield;
}

// Pooled over every map added.
struct ModelScore {
    Share heights;   // cells within same_height_m
    Share walkable;  // cells on which walking agrees
    Share kinds;     // cells on which the hill, mountain, water and ramp flags all agree
    Share caches;    // the game's caches that have ours of the same id within same_cache_m
    Share verdicts;  // traps on the game's ground whose namesake on ours has the same verdict
    std::size_t extra_caches = 0;
    double worst_m = 0;

    void add(const ModelScore& more) {
        heights.add(more.heights);
        walkable.add(more.walkable);
        kinds.add(more.kinds);
        caches.add(more.caches);
        verdicts.add(more.verdicts);
        extra_caches += more.extra_caches;
        worst_m = std::max(worst_m, more.worst_m);
    }

    void add_ground(const Ground& ours, const GameGround& game) {
        constexpr CellFlags kind = cell_flag::hill | cell_flag::mountain | cell_flag::water | cell_flag::ramp;
        for (std::size_t index = 0; index < game.flags.values().size(); ++index) {
            const double error_m =
                std::abs(ours.field.heights_m.values()[index] - game.field.heights_m.values()[index]);
            const int differing = game.flags.values()[index] ^ ours.flags.values()[index];
            heights.add(error_m <= same_height_m);
            walkable.add((differing & cell_flag::walkable) == 0);
            kinds.add((differing & kind) == 0);
            worst_m = std::max(worst_m, error_m);
        }
        for (std::size_t index = 0; index < game.caches.size(); ++index) {
            caches.add(index < ours.caches.size() &&
                       distance(ours.caches[index].at, game.caches[index]) <= same_cache_m);
        }
        extra_caches += ours.caches.size() - std::min(ours.caches.size(), game.caches.size());
    }

    void add_verdicts(const Battlefield& ours, const GameGround& game) {
        const Battlefield theirs = on_game_ground(ours, game);
        const std::vector<TrapAssessment> on_ours = assess_traps(Playfield(ours), ours.traps);
        const std::vector<TrapAssessment> on_theirs = assess_traps(Playfield(theirs), theirs.traps);
        for (std::size_t trap = 0; trap < on_theirs.size(); ++trap) {
            verdicts.add(trap < on_ours.size() && on_ours[trap].verdict == on_theirs[trap].verdict);
        }
    }
};

}  // namespace deadfall::test
