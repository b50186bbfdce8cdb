#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "libgen/battlefield/trap.hpp"
#include "libgen/sim/rockfall/boulder.hpp"
#include "libgen/sim/rockfall/kill_zone.hpp"

// Whether a trap's boulders reach its kill zone. The result depends on the trap and the heights alone, not on
// its place in a list. Everything here runs on the caller's thread, and may be called from several at once.
// The verdict, which also asks whether a column is hurt, is in assessment.hpp.
namespace deadfall {

inline constexpr int reach_volleys = 64;
inline constexpr double least_weak_share = 0.05;
inline constexpr double least_hitting_share = 1.0 / 3;
// A hill cache's boulders count once they are this share of the level way from the cache to its ramp's foot.
inline constexpr double ramp_reach_from_share = 0.2;

// What became of one boulder.
enum class Fate : std::uint8_t {
    Reaches,
    FarSide,   // rolled away from the target
    Stalled,   // stopped short
    Wide,      // went by to one side
    TooSlow,   // in the zone, but under the lethal speed
    Overhead,  // over the zone, but too high
    Lost,      // left the map or fell into a hole
};

struct ReachOptions {
    // The first so many of the fixed volleys. A search can rank with 2 to 8, and then confirm with all.
    int volleys = reach_volleys;
    // Stop once the boulders left could not carry the share past either threshold. The share is then of those
    // rolled, and on the same side of both as that of a full run.
    bool stop_early = false;
};

struct Reach {
    double share = 0;
    int rolled = 0;
    int reached = 0;
    double mean_speed_m_s = 0;  // of those that reach, at the moment they do

    // The commonest fate of the others, how many met it, and on average where they ended.
    Fate fault = Fate::Reaches;
    int faulted = 0;
    double fault_run_m = 0;  // level distance from the release point
    double fault_gap_m = 0;  // nearest approach to where they would have counted
    Vec2 fault_end;
};

[[nodiscard]] Reach reach_of(const BoulderSurface& surface, const Trap& trap, const ReachOptions& options = {});

// Why boulders fail, as a clause in lower case: "its boulders stalled after 3 m, 9 m short of the kill zone".
// Empty if all of them reach.
[[nodiscard]] std::string reason_of(const Reach& reach, const Trap& trap, const BoulderPhysics& physics);

// One boulder's whole path, about every half metre, from its release until it settles or is lost.
struct Track {
    std::vector<Vec3> points;
    Fate fate = Fate::Reaches;
};

// The boulders of the first `volleys` of the volleys that the verdict uses.
[[nodiscard]] std::vector<Track> tracks_of(const BoulderSurface& surface, const Trap& trap, int volleys = 2);

}  // namespace deadfall
