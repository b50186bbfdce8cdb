#pragma once

#include <optional>
#include <vector>

#include "libgen/battlefield/trap.hpp"
#include "libgen/trial/assessment.hpp"
#include "libgen/trial/steadiness.hpp"

// Where to stage a trap's boulders so that they reach its target. The searches roll real boulders, give the same
// answer on every run, and use the caller's thread alone.
namespace deadfall {

// How far from the edge of the kill zone a release point is looked for.
inline constexpr double aim_search_m = 40;

struct AimOptions {
    double search_m = aim_search_m;
    bool keep_spread = false;
    // If not, the volley is thinned where every release point would wipe out a troop, and sized to meet `loss`.
    bool keep_boulders = true;
    std::optional<double> loss;  // the share of its health that the column should lose
    // Tries a few promising points and ranks them by reach alone. For a generator, which has many targets to try.
    bool quick = false;
    // Lists the points that were ruled out as well, so that `candidates` is a whole picture.
    bool survey = false;
};

struct AimCandidate {
    Vec2 release;
    double share = 0;  // a rough reach share, from a few boulders
};

struct AimedTrap {
    Trap trap;  // its verdict is `hits`
    Reach reach;
    ColumnLoss loss;
    // The lowest reach share found with the release moved by aim_nudge_m, or the ground by aim_ground_error_m.
    double steady_share = 0;

    // What traps are ranked by: the column's loss, marked down for a release point that is not steady, and
    // far down if it wipes out a troop.
    [[nodiscard]] double worth() const;
};

struct Aim {
    std::optional<AimedTrap> best;  // nothing where no slope can deliver
    std::vector<AimCandidate> candidates;
    double pitch_m = 1;  // candidates lie on a square lattice this far apart
    // Where there is no `best`: whether boulders can reach the zone all the same, or how near a volley came to `loss`.
    bool reaches_without_harm = false;
    std::optional<double> nearest_loss;
};

// Keeps everything in `wanted` but its release point and spread, and finds those that hurt a passing column most,
// preferring ones that are steady and wipe out no troop. A `claim` trap is put only where a troop can stand near enough
// to claim it. Release points are the centres of cells, so writing one to a map loses nothing.
[[nodiscard]] Aim aim_trap(const Playfield& field, const Trap& wanted, const AimOptions& options = {});

// A glance at what aim_trap() would make of a target on the map, for ranking many: 0 if no slope seems to deliver.
[[nodiscard]] double rough_worth(const Playfield& field, const Trap& wanted, const AimOptions& options);

// The release point nearest to the trap's own from which it hits, with room to spare if there is such a point.
[[nodiscard]] std::optional<Vec2> nearest_hitting_release(const Playfield& field, const Trap& trap);

}  // namespace deadfall
